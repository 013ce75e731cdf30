#pragma once

#include <jsonplug/detail/rule.hpp>

#include <optional>
#include <utility>

namespace jsonplug::detail {

/// The JSON names of one type, as hashes, to find one that is used twice. It keeps them without a
/// std::vector, which is not constexpr in libstdc++'s debug mode.
class NameSet {
public:
    constexpr explicit NameSet(bool ignores_case = false) : ignores_case_(ignores_case) {}
    NameSet(const NameSet&) = delete;
    NameSet& operator=(const NameSet&) = delete;
    constexpr ~NameSet() {
        while (first_ != nullptr) {
            delete std::exchange(first_, first_->next);
        }
    }

    constexpr bool ignores_case() const { return ignores_case_; }
    constexpr bool contains(const Rule& rule) const { return contains(hash(rule)); }

    /// Adds all the names that a rule claims.
    constexpr void add(const Rule& rule) {
        const std::string_view subject = rule.subject.empty() ? rule.name : rule.subject;
        add(hash(rule), subject);
        for (std::size_t i = 0; i < rule.alias_count; ++i) {
            add(hash(Rule::literally(rule.aliases[i])), subject);
        }
        if (!rule.sibling_tag.empty()) {
            add(hash(Rule::literally(rule.sibling_tag)), subject);
        }
    }

    constexpr void add_all(RuleSet rules, Rule::Kind kind) {
        for (const Rule& rule : rules.items) {
            if (rule.kind == kind) {
                add(rule);
            }
        }
    }

    /// Adds each name of another set once, however often it stands there.
    constexpr void add_all(const NameSet& other, std::string_view subject) {
        for (const Name* name = other.first_; name != nullptr; name = name->next) {
            add(name->hash, subject);
        }
    }

    /// The subject that claimed a name a second time.
    constexpr std::optional<std::string_view> repeated() const { return repeated_; }

private:
    struct Name {
        std::uint64_t hash;
        Name* next;
    };

    constexpr std::uint64_t hash(const Rule& rule) const {
        std::uint64_t fnv = 0xcbf29ce484222325;
        spell(rule, [&](char c) {
            const int letter = ignores_case_ && is_upper(c) ? c - 'A' + 'a' : c;
            fnv = (fnv ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
        });
        return fnv;
    }

    constexpr bool contains(std::uint64_t hashed) const {
        const Name* name = first_;
        while (name != nullptr && name->hash != hashed) {
            name = name->next;
        }
        return name != nullptr;
    }

    constexpr void add(std::uint64_t hashed, std::string_view subject) {
        if (contains(hashed)) {
            repeated_ = subject;
        } else {
            first_ = new Name{hashed, first_};
        }
    }

    bool ignores_case_;
    Name* first_ = nullptr;
    std::optional<std::string_view> repeated_;
};

} // namespace jsonplug::detail
