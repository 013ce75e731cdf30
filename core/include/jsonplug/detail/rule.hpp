#pragma once

#include <jsonplug/detail/names.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

// What the rules of rules.hpp are made of.
namespace jsonplug::detail {

/// A number that a rule gives, without loss.
struct RuleNumber {
    enum class Form : std::uint8_t { absent, boolean, natural, negative, real };

    template <class Number> static constexpr RuleNumber of(Number number) {
        const auto real = static_cast<double>(number);
        if constexpr (std::is_floating_point_v<Number>) {
            return {Form::real, 0, real};
        } else {
            const Form form = std::is_same_v<Number, bool> ? Form::boolean
                              : real < 0                   ? Form::negative
                                                           : Form::natural;
            return {form, static_cast<std::uint64_t>(number), real};
        }
    }

    constexpr explicit operator bool() const { return form != Form::absent; }

    Form form = Form::absent;
    /// An integer, in two's complement.
    std::uint64_t bits = 0;
    double real = 0;
};

/// What `min`, `max`, `min_size`, `max_size` and `decimals` say.
struct RuleBounds {
    RuleNumber min{};
    RuleNumber max{};
    std::uint64_t min_size = 0;
    std::uint64_t max_size = UINT64_MAX;
    RuleNumber decimals{};

    constexpr bool limits_number() const { return min || max; }
    constexpr bool limits_size() const { return min_size != 0 || max_size != UINT64_MAX; }
    constexpr bool says_anything() const { return limits_number() || limits_size() || decimals; }
    constexpr bool is_empty() const {
        return min_size > max_size || (min && max && min.real > max.real);
    }
};

/// All rules have one shape, so that code which is not a template can apply them.
struct Rule {
    enum class Kind : std::uint8_t {
        type,
        naming,
        description,
        field,
        computed,
        constant,
        check,
        tag,
        alternative,
        default_alternative,
        enumerator,
        fallback,
        name_range,
    };
    enum Flag : std::uint32_t {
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
        flatten = 1U << 11U,
        null_as_default = 1U << 12U,
        lenient_time = 1U << 13U,
        converted = 1U << 14U,
        any_key_case = 1U << 15U,
        tag_as_key = 1U << 16U,
        as_flags = 1U << 17U,
        parameter = 1U << 18U,
        accessor = 1U << 19U,
        derived = 1U << 20U,
        interchangeable = 1U << 21U,
        allows_near_misses = 1U << 22U,
        secret = 1U << 23U,
        immutable = 1U << 24U,
        omit_default = 1U << 25U,
        omit_defaults = 1U << 26U,
    };
    /// What a rule on a struct gives each of its members.
    static constexpr unsigned of_each_member = defaulted | write_null | omit_defaults;
    /// What `required` takes back.
    static constexpr unsigned of_optional_keys = defaulted | omit_defaults;
    static constexpr std::size_t most_aliases = 8;

    Kind kind = Kind::type;
    Naming naming = Naming::unchanged;
    bool renames = false;
    unsigned flags = 0;
    /// The C++ name of the member, alternative or enum that the rule is about.
    std::string_view subject{};
    /// Its name in JSON, if `renames`.
    std::string_view name{};
    std::string_view sibling_tag{};
    std::array<std::string_view, most_aliases> aliases{};
    std::size_t alias_count = 0;
    /// An enumerator's value, an integer tag or a constant.
    RuleNumber number{};
    /// A description, or a constant that is no number.
    std::string_view text{};
    RuleBounds bounds{};

    static constexpr Rule literally(std::string_view name) {
        return {.renames = true, .name = name};
    }

    constexpr bool has(unsigned any_flag) const { return (flags & any_flag) != 0; }
    constexpr std::int64_t value() const { return static_cast<std::int64_t>(number.bits); }

    /// Takes over what a later rule on the same subject says and this one does not.
    constexpr void absorb(const Rule& later) {
        flags |= later.flags;
        if (!renames && !number) {
            name = later.name;
            renames = later.renames;
            number = later.number;
        }
        sibling_tag = sibling_tag.empty() ? later.sibling_tag : sibling_tag;
        text = text.empty() ? later.text : text;
        bounds.min = bounds.min ? bounds.min : later.bounds.min;
        bounds.max = bounds.max ? bounds.max : later.bounds.max;
        bounds.min_size = bounds.min_size != 0 ? bounds.min_size : later.bounds.min_size;
        bounds.max_size = bounds.max_size != UINT64_MAX ? bounds.max_size : later.bounds.max_size;
        bounds.decimals = bounds.decimals ? bounds.decimals : later.bounds.decimals;
        for (std::size_t i = 0; i < later.alias_count; ++i) {
            aliases.at(alias_count++) = later.aliases[i];
        }
    }
};

// Rules that name functions or types keep them in their own type.
template <auto Getter> struct ComputedRule : Rule {};
template <auto Check> struct CheckRule : Rule {};
template <class Derived> struct DerivedRule : Rule {};
template <auto Getter> struct ParameterAccess;
template <auto Getter, auto Setter> struct AccessorAccess;
template <class Unit> struct EpochIn;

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

/// One rule or several, as several.
template <class Item> constexpr auto as_rules(const Item& item) {
    if constexpr (std::is_base_of_v<Rule, Item>) {
        return Rules<Item>{{static_cast<const Rule&>(item)}};
    } else {
        return item;
    }
}

/// A type's rules. Of several on one matter, the first holds.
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

    /// The flags of all rules of one kind.
    constexpr unsigned flags_of(Rule::Kind kind) const {
        unsigned flags = 0;
        for (const Rule& rule : items) {
            flags |= rule.kind == kind ? rule.flags : 0U;
        }
        return flags;
    }

    /// Whether a rule on the whole type has one of these flags.
    constexpr bool says(unsigned flags) const { return (flags_of(Rule::Kind::type) & flags) != 0; }

    /// All that is said about one member or alternative, with the type's own rules applied.
    constexpr Rule about(Rule::Kind kind, std::string_view subject) const {
        Rule all{.kind = kind, .naming = find(Rule::Kind::naming).naming, .subject = subject};
        all.flags = flags_of(Rule::Kind::type) & Rule::of_each_member;
        for (const Rule& rule : items) {
            if (rule.kind == kind && rule.subject == subject) {
                all.absorb(rule);
            }
        }
        if (all.has(Rule::required)) {
            all.flags &= ~Rule::of_optional_keys;
        }
        return all;
    }

    constexpr bool has_integer_tags() const {
        return static_cast<bool>(find(Rule::Kind::alternative).number);
    }

    /// Whether an `enumerator` rule gives this value its name.
    constexpr bool names_enumerator(std::int64_t value) const {
        return std::any_of(items.begin(), items.end(), [&](const Rule& rule) {
            return rule.kind == Rule::Kind::enumerator && rule.value() == value;
        });
    }
};

template <class Put> constexpr void spell_digits(std::uint64_t number, Put& put) {
    if (number >= 10) {
        spell_digits(number / 10, put);
    }
    put(static_cast<char>('0' + number % 10));
}

/// Passes the characters of the JSON name that a rule gives its subject to `put`.
template <class Put> constexpr void spell(const Rule& rule, Put put) {
    if (rule.renames) {
        respell(rule.name, Naming::unchanged, put);
    } else if (rule.number.form == RuleNumber::Form::negative) {
        put('-');
        spell_digits(0 - rule.number.bits, put);
    } else if (rule.number) {
        spell_digits(rule.number.bits, put);
    } else {
        const bool of_type = rule.kind == Rule::Kind::alternative;
        respell(of_type ? short_type_name(rule.subject) : rule.subject, rule.naming, put);
    }
}

/// `For<T>` gives this function its body. So the function can be called once the application has
/// written anything that takes a `For<T>`, in whatever namespace.
template <class T> struct Mention {
    JSONPLUG_BEGIN_QUIET
    friend auto jsonplug_mentions(Mention);
    JSONPLUG_END_QUIET
};

template <class T> struct Mentioning {
    friend auto jsonplug_mentions(Mention<T> /*mention*/) { return true; }
};

} // namespace jsonplug::detail
