#pragma once

#include <jsonplug/detail/names.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

// Rules change how a type is mapped. Declare them in the type's namespace, before its first use:
//
//     constexpr auto jsonplug_rules(jsonplug::For<User>) {
//         using namespace jsonplug::rule;
//         return rules(camel_case, field<&User::id>.named("ID"));
//     }
namespace jsonplug {

template <class T> struct For {};

namespace detail {

/// All rules have one shape, so that code which is not a template can apply them.
struct Rule {
    enum class Kind : std::uint8_t {
        type,
        naming,
        tag,
        field,
        computed,
        alternative,
        enumerator,
        fallback
    };
    enum Flag : std::uint16_t {
        skip = 1U << 0U,
        defaulted = 1U << 1U,
        omit_empty = 1U << 2U,
        write_null = 1U << 3U,
        quoted = 1U << 4U,
        base64 = 1U << 5U,
        keeps_unknown = 1U << 6U,
        refuses_unknown = 1U << 7U,
        positional = 1U << 8U,
        as_number = 1U << 9U,
        required = 1U << 10U,
    };
    static constexpr std::size_t most_aliases = 8;

    Kind kind = Kind::type;
    unsigned flags = 0;
    Naming naming = Naming::unchanged;
    /// The C++ name of the member or alternative that the rule is about.
    std::string_view subject{};
    /// Its name in JSON, if `renames`.
    std::string_view name{};
    bool renames = false;
    std::string_view sibling_tag{};
    std::array<std::string_view, most_aliases> aliases{};
    std::size_t alias_count = 0;
    std::int64_t value = 0;
};

template <auto Getter> struct ComputedRule : Rule {};

/// The types of the items are kept for the getters of computed members.
template <class... Items> struct Rules {
    std::array<Rule, sizeof...(Items)> items;
};

template <class... A, class... B>
constexpr Rules<A..., B...> operator+(const Rules<A...>& a, const Rules<B...>& b) {
    Rules<A..., B...> both{};
    std::copy(b.items.begin(), b.items.end(),
              std::copy(a.items.begin(), a.items.end(), both.items.begin()));
    return both;
}

/// Answers questions about a type's rules. Of several rules on one matter, the first holds.
struct RuleSet {
    std::span<const Rule> items;

    constexpr Rule find(Rule::Kind kind) const {
        for (const Rule& rule : items) {
            if (rule.kind == kind) {
                return rule;
            }
        }
        return {};
    }

    constexpr bool has(Rule::Kind kind) const { return find(kind).kind == kind; }

    constexpr unsigned type_flags() const {
        unsigned flags = 0;
        for (const Rule& rule : items) {
            flags |= rule.kind == Rule::Kind::type ? rule.flags : 0U;
        }
        return flags;
    }

    /// All that is said about one member or alternative, with the type's own rules applied.
    constexpr Rule about(Rule::Kind kind, std::string_view subject) const {
        Rule all{.kind = kind, .naming = find(Rule::Kind::naming).naming, .subject = subject};
        all.flags = type_flags() & (Rule::defaulted | Rule::write_null);
        for (const Rule& rule : items) {
            if (rule.kind != kind || rule.subject != subject) {
                continue;
            }
            all.flags |= rule.flags;
            if (!all.renames) {
                all.name = rule.name;
                all.renames = rule.renames;
            }
            if (all.sibling_tag.empty()) {
                all.sibling_tag = rule.sibling_tag;
            }
            for (std::size_t i = 0; i < rule.alias_count; ++i) {
                all.aliases.at(all.alias_count++) = rule.aliases[i];
            }
        }
        if ((all.flags & Rule::required) != 0) {
            all.flags &= ~unsigned{Rule::defaulted};
        }
        return all;
    }
};

/// Passes the characters of the JSON name that a rule gives its subject to `put`.
template <class Put> constexpr void spell(const Rule& rule, Put put) {
    if (rule.renames) {
        respell(rule.name, Naming::unchanged, put);
    } else {
        const bool of_type = rule.kind == Rule::Kind::alternative;
        respell(of_type ? short_type_name(rule.subject) : rule.subject, rule.naming, put);
    }
}

} // namespace detail

namespace rule {

/// The rules of one data member. Start from `field<&Type::member>`.
class FieldRule : public detail::Rule {
public:
    constexpr explicit FieldRule(std::string_view member)
        : Rule{.kind = Kind::field, .subject = member} {}

    constexpr FieldRule named(std::string_view key) const {
        FieldRule changed = *this;
        changed.name = key;
        changed.renames = true;
        return changed;
    }

    /// A further key that is accepted on reading; up to eight.
    constexpr FieldRule alias(std::string_view key) const {
        FieldRule changed = *this;
        changed.aliases.at(changed.alias_count++) = key;
        return changed;
    }

    /// For a variant: the key beside it whose value selects the alternative.
    constexpr FieldRule tagged_by(std::string_view key) const {
        FieldRule changed = *this;
        changed.sibling_tag = key;
        return changed;
    }

    /// Neither read nor written.
    constexpr FieldRule skip() const { return with(Rule::skip); }
    /// Where the key is missing, the member gets its C++ initial value.
    constexpr FieldRule defaulted() const { return with(Rule::defaulted); }
    /// An exception to `all_defaulted`.
    constexpr FieldRule required() const { return with(Rule::required); }
    /// An empty string or container is not written, and a missing key reads as empty.
    constexpr FieldRule omit_empty() const { return with(Rule::omit_empty); }
    /// An empty nullable is written as null instead of left out.
    constexpr FieldRule write_null() const { return with(Rule::write_null); }
    /// Numbers are written in quotes, and read with or without.
    constexpr FieldRule quoted() const { return with(Rule::quoted); }
    /// A string or a vector of bytes is base64 in JSON.
    constexpr FieldRule base64() const { return with(Rule::base64); }
    /// This map takes the keys that no other member has.
    constexpr FieldRule unknown_keys() const { return with(Rule::keeps_unknown); }

private:
    constexpr FieldRule with(Flag flag) const {
        FieldRule changed = *this;
        changed.flags |= flag;
        return changed;
    }
};

template <class... Items> constexpr detail::Rules<Items...> rules(const Items&... items) {
    return {{static_cast<const detail::Rule&>(items)...}};
}

template <auto Member>
    requires std::is_member_object_pointer_v<decltype(Member)>
inline constexpr FieldRule field{detail::member_name<Member>};

/// A key whose value comes from a const member function, or from a function of the object. It is
/// written, and ignored on reading.
template <auto Getter> constexpr detail::ComputedRule<Getter> computed(std::string_view key) {
    return {{.kind = detail::Rule::Kind::computed, .subject = key, .name = key, .renames = true}};
}

// How the names of members, enumerators or alternatives are spelt in JSON.
inline constexpr detail::Rule camel_case{.kind = detail::Rule::Kind::naming,
                                         .naming = detail::Naming::camel};
inline constexpr detail::Rule pascal_case{.kind = detail::Rule::Kind::naming,
                                          .naming = detail::Naming::pascal};
inline constexpr detail::Rule kebab_case{.kind = detail::Rule::Kind::naming,
                                         .naming = detail::Naming::kebab};
inline constexpr detail::Rule snake_case{.kind = detail::Rule::Kind::naming,
                                         .naming = detail::Naming::snake};

inline constexpr detail::Rule all_defaulted{.flags = detail::Rule::defaulted};
inline constexpr detail::Rule write_nulls{.flags = detail::Rule::write_null};
inline constexpr detail::Rule refuse_unknown_keys{.flags = detail::Rule::refuses_unknown};
/// The struct is an array of its members' values.
inline constexpr detail::Rule positional{.flags = detail::Rule::positional};
/// The enum is its number in JSON.
inline constexpr detail::Rule as_number{.flags = detail::Rule::as_number};

template <class Enum>
    requires std::is_enum_v<Enum>
constexpr detail::Rule enumerator(Enum value, std::string_view name) {
    return {.kind = detail::Rule::Kind::enumerator,
            .name = name,
            .renames = true,
            .value = static_cast<std::int64_t>(value)};
}

/// The enumerator that unknown names or numbers read as.
template <class Enum>
    requires std::is_enum_v<Enum>
constexpr detail::Rule fallback(Enum value) {
    return {.kind = detail::Rule::Kind::fallback, .value = static_cast<std::int64_t>(value)};
}

/// For a variant of structs: the key inside the object whose value selects the alternative.
constexpr detail::Rule tag(std::string_view key) {
    return {.kind = detail::Rule::Kind::tag, .name = key};
}

/// The tag of an alternative, which is otherwise the name of its type.
template <class Alternative> constexpr detail::Rule alternative(std::string_view name) {
    return {.kind = detail::Rule::Kind::alternative,
            .subject = detail::type_name<Alternative>,
            .name = name,
            .renames = true};
}

} // namespace rule
} // namespace jsonplug
