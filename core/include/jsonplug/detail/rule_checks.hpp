#pragma once

#include <jsonplug/detail/category.hpp>
#include <jsonplug/detail/enum_names.hpp>
#include <jsonplug/detail/name_set.hpp>

// Finds the rules that do not suit their type, or contradict each other, at compile time.
namespace jsonplug::detail {

/// Whether a rule means anything to a type of this category.
constexpr bool suits(const Rule& rule, Category kind) {
    using Kind = Rule::Kind;
    const bool is_struct = kind == Category::record || kind == Category::polymorphic;
    const bool is_choice = kind == Category::variant || kind == Category::polymorphic;
    const bool is_enum = kind == Category::enumeration;
    switch (rule.kind) {
    case Kind::description:
        return true;
    case Kind::naming:
        return is_struct || is_choice || is_enum;
    case Kind::type:
        return rule.has(Rule::as_number | Rule::as_flags) ? is_enum
               : rule.has(Rule::tag_as_key)               ? is_choice
               : rule.has(Rule::interchangeable)          ? kind == Category::variant
                                                          : is_struct;
    case Kind::tag:
    case Kind::default_alternative:
        return is_choice;
    case Kind::alternative:
        return kind == (rule.has(Rule::derived) ? Category::polymorphic : Category::variant);
    case Kind::enumerator:
    case Kind::fallback:
    case Kind::name_range:
        return is_enum;
    default:
        return is_struct;
    }
}

/// Whether two rules give one thing different names, of which only the first would count.
constexpr bool contradict(const Rule& a, const Rule& b) {
    using Kind = Rule::Kind;
    if (a.kind != b.kind || a.subject != b.subject) {
        return a.kind == b.kind && a.kind == Kind::default_alternative;
    }
    const bool both_name = (a.kind == Kind::field || a.kind == Kind::alternative) &&
                           (a.renames || a.number) && (b.renames || b.number);
    return (a.kind == Kind::naming && a.naming != b.naming) ||
           ((both_name || a.kind == Kind::tag) &&
            (a.name != b.name || a.number.bits != b.number.bits));
}

/// Only rules that were written for this very type are judged: a template may serve many kinds.
template <class T> constexpr Problem rules_problem() {
    constexpr Category kind = std::is_enum_v<T> && !HasConverter<T> && !converted_at_run_time<T>
                                  ? Category::enumeration
                                  : category<T>;
    constexpr bool takes_rules = kind == Category::record || kind == Category::variant ||
                                 kind == Category::enumeration || kind == Category::unsupported;
    if constexpr (!takes_rules && !is_mentioned<T>) {
        return Problem::none;
    } else if constexpr (HasLostRules<T>) {
        return Problem::lost_rules;
    } else if constexpr (is_mentioned<T> && kind != Category::unsupported) {
        for (const Rule& rule : own_rules_of<T>.items) {
            const bool of_value =
                rule.kind == Rule::Kind::enumerator || rule.kind == Rule::Kind::fallback;
            if (!suits(rule, kind) || (of_value && rule.subject != type_name<T>)) {
                return Problem::type_rule_does_not_apply;
            }
            for (const Rule& other : own_rules_of<T>.items) {
                if (contradict(rule, other)) {
                    return Problem::two_names;
                }
            }
        }
    }
    return Problem::none;
}

template <class T> constexpr Problem default_rules_problem() {
    if constexpr (!HasOneSetOfDefaults<T>) {
        return Problem::two_default_rules;
    } else {
        for (const Rule& rule : default_rules<T>().items) {
            if (!suits(rule, Category::record)) {
                return Problem::default_rule_does_not_apply;
            }
        }
        return Problem::none;
    }
}

/// Whether the style and the converter of a field's rule find what they are for.
template <class T, class M> constexpr bool suits_manner() {
    using enum Category;
    constexpr Category kind = category<T, M>;
    if (M::style == Style::sibling_tag) {
        return kind == variant && std::is_void_v<typename M::Conversion>;
    }
    if (kind == nullable || kind == pointer || kind == fixed_list || kind == list ||
        kind == range || kind == map || kind == converted) {
        return true;
    }
    return std::is_void_v<typename M::Conversion> &&
           (M::style == Style::quoted ? kind == integer || kind == long_integer || kind == real ||
                                            std::is_same_v<T, Decimal>
            : M::style == Style::base64       ? kind == bytes
            : M::style == Style::lenient_time ? kind == time
                                              : true);
}

/// False where the enumerators seem to lie beyond the values that the compiler was asked about.
template <class Enum> constexpr bool knows_names_beside_fallback() {
    constexpr RuleSet rules = rules_of<Enum>;
    if (DescribedEnum<Enum> || rules.has(Rule::Kind::name_range) ||
        rules.has(Rule::Kind::enumerator)) {
        return true;
    }
    const std::int64_t fallback = rules.find(Rule::Kind::fallback).value();
    return enumerators_of<Enum>.size() > 1 &&
           std::any_of(enumerators_of<Enum>.begin(), enumerators_of<Enum>.end(),
                       [&](const EnumeratorName& each) { return each.value == fallback; });
}

template <class Enum> constexpr Problem enum_problem() {
    constexpr RuleSet rules = rules_of<Enum>;
    if (enumerators_of<Enum>.empty() && !is_numbered<Enum> && !rules.has(Rule::Kind::enumerator)) {
        return Problem::enum_without_names;
    }
    if (rules.has(Rule::Kind::fallback) && !knows_names_beside_fallback<Enum>()) {
        return Problem::fallback_without_names;
    }
    NameSet names;
    names.add_all(rules, Rule::Kind::enumerator);
    const Naming naming = rules.find(Rule::Kind::naming).naming;
    for (const EnumeratorName& enumerator : enumerators_of<Enum>) {
        if (!rules.names_enumerator(enumerator.value)) {
            names.add({.naming = naming, .subject = enumerator.name});
        }
    }
    return names.repeated() ? Problem::repeated_name : Problem::none;
}

} // namespace jsonplug::detail
