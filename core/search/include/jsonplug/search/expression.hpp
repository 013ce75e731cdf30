#pragma once

#include <jsonplug/search/field.hpp>
#include <jsonplug/search/statement.hpp>

#include <utility>

namespace jsonplug::search {

/// What to sort by or to project, for documents of type T: a field, or one of the functions
/// below. `void` stands for any document type.
template <class T> struct Expression {
    /// For the library's own use.
    explicit Expression(detail::Term value) : term(std::move(value)) {}

    /// From a Field, a pointer to a member, or a member's key.
    template <std::convertible_to<AnyField<T>> Place>
        requires(!std::is_void_v<T>)
    Expression(const Place& place) : term{detail::Term::Kind::path, AnyField<T>(place).path} {}

    /// From an expression that fits any document type.
    template <std::same_as<void> Any>
    Expression(Expression<Any> other) : term(std::move(other.term)) {}

    detail::Term term;
};

/// An expression that fits any document type.
template <> struct Expression<void> {
    detail::Term term;
};

/// The rank of a full-text match.
inline Expression<void> weight() {
    return {{detail::Term::Kind::weight, {}, "WEIGHT()"}};
}

/// How far a document's vector is from that of `nearest`, by the column's measure.
inline Expression<void> knn_distance() {
    return {{detail::Term::Kind::raw, {}, "KNN_DIST()"}};
}

/// The number of documents in a group.
inline Expression<void> group_size() {
    return {{detail::Term::Kind::count}};
}

/// The value that a group's documents share.
inline Expression<void> group_key() {
    return {{detail::Term::Kind::group_key}};
}

/// An expression in SphinxQL, with parameters as in a Statement.
template <class... Values>
Expression<void> sphinxql(std::string_view pattern, const Values&... values) {
    return {{detail::Term::Kind::raw, {}, Statement(pattern, values...).sql()}};
}

namespace detail {

template <class T, class Member>
Expression<T> aggregate(Term::Kind kind, const Field<T, Member>& of) {
    return Expression<T>(Term{kind, of.path()});
}

template <class T, class Member> Expression<T> aggregate(Term::Kind kind, Member T::* of) {
    return aggregate(kind, field(of));
}

} // namespace detail

// Over the documents of a group. Each takes a Field or a pointer to a member.

/// The sum.
auto sum_of(const auto& place) {
    return detail::aggregate(detail::Term::Kind::sum, place);
}
/// The lowest value.
auto min_of(const auto& place) {
    return detail::aggregate(detail::Term::Kind::min, place);
}
/// The highest value.
auto max_of(const auto& place) {
    return detail::aggregate(detail::Term::Kind::max, place);
}
/// The mean.
auto average_of(const auto& place) {
    return detail::aggregate(detail::Term::Kind::average, place);
}

} // namespace jsonplug::search
