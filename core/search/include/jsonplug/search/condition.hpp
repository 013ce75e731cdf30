#pragma once

#include <jsonplug/search/detail/terms.hpp>

#include <utility>

namespace jsonplug::search {

/// A test of a document of type T, made by comparing a Field.
template <class T> struct Condition {
    detail::Predicate predicate;

    /// Both must hold.
    friend Condition operator&&(Condition a, Condition b) {
        return join(Kind::both, std::move(a), std::move(b));
    }

    /// At least one must hold.
    friend Condition operator||(Condition a, Condition b) {
        return join(Kind::either, std::move(a), std::move(b));
    }

    /// It must not hold.
    friend Condition operator!(Condition a) {
        Condition negated{{Kind::negation}};
        negated.predicate.parts.push_back(std::move(a.predicate));
        return negated;
    }

private:
    using Kind = detail::Predicate::Kind;

    static Condition join(Kind kind, Condition a, Condition b) {
        // A chain stays flat, so that one built in a loop does not nest deeply.
        if (a.predicate.kind != kind) {
            detail::Predicate joined{kind};
            joined.parts.push_back(std::move(a.predicate));
            a.predicate = std::move(joined);
        }
        a.predicate.parts.push_back(std::move(b.predicate));
        return a;
    }
};

} // namespace jsonplug::search
