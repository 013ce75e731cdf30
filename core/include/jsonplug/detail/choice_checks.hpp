#pragma once

#include <jsonplug/detail/key_checks.hpp>

// Finds what is wrong with the alternatives and tags of a variant or a base class, at compile time.
namespace jsonplug::detail {

/// Under an inner tag, null has no tag. Nor has Unknown under any.
template <class Part, Tagging Tags>
inline constexpr bool has_no_tag = std::is_same_v<BareType<Part>, Unknown> ||
                                   (Tags == Tagging::inner && category_of<Part> == Category::null);

template <class Choice, class Part> constexpr Problem inner_tag_problem() {
    using T = BareType<Part>;
    if constexpr (has_no_tag<Part, Tagging::inner>) {
        return Problem::none;
    } else if constexpr (!ObjectStruct<Part>) {
        return Problem::tagged_non_struct;
    } else if constexpr (layout_problem<T>() != Problem::none) {
        return layout_problem<T>();
    } else {
        const Rule tag = Rule::literally(rules_of<Choice>.find(Rule::Kind::tag).name);
        NameSet names(rules_of<T>.says(Rule::any_key_case));
        add_names(names, FieldsOf<T>{});
        return names.contains(tag) ? Problem::tag_is_a_field : Problem::none;
    }
}

template <class T, Tagging Tags, class... Part> constexpr Problem tags_problem() {
    NameSet names;
    std::size_t tags = 0;
    std::size_t integers = 0;
    for (const auto& [name, has_tag] :
         {std::pair(type_name<BareType<Part>>, !has_no_tag<Part, Tags>)...}) {
        const Rule rule = own_rules_of<T>.about(Rule::Kind::alternative, name);
        names.add(rule);
        tags += has_tag ? 1 : 0;
        integers += has_tag && rule.number ? 1 : 0;
    }
    return names.repeated()                    ? Problem::repeated_name
           : integers != 0 && integers != tags ? Problem::mixed_tags
                                               : Problem::none;
}

template <class T, class M, class... Part>
constexpr Problem choice_problem(mp::List<Part...> /*parts*/) {
    constexpr Tagging tags = tagging_of<T, M>();
    constexpr RuleSet rules = own_rules_of<T>;
    const auto is_stray = [](const Rule& rule) {
        if (rule.kind == Rule::Kind::default_alternative) {
            return tagging_of<T, M>() == Tagging::as_key ||
                   ((rule.subject != type_name<BareType<Part>> ||
                     has_no_tag<Part, tagging_of<T, M>()>) &&
                    ...);
        }
        return rule.kind == Rule::Kind::alternative &&
               ((rule.subject != type_name<BareType<Part>>) && ...);
    };
    if (is_mentioned<T> &&
        (std::any_of(rules.items.begin(), rules.items.end(), is_stray) ||
         (rules.has(Rule::Kind::tag) && rules.says(Rule::tag_as_key)) ||
         (rules.says(Rule::interchangeable) && tagging_of<T, UsualManner>() != Tagging::none))) {
        return Problem::type_rule_does_not_apply;
    }
    if constexpr (mp::Unique<mp::List<BareType<Part>...>>::size != sizeof...(Part)) {
        return Problem::repeated_alternative;
    } else if constexpr (tags == Tagging::none) {
        return rules.has(Rule::Kind::alternative) || rules.has(Rule::Kind::naming) ||
                       rules.has(Rule::Kind::default_alternative)
                   ? Problem::names_without_tag
                   : Problem::none;
    } else if constexpr (tags == Tagging::inner) {
        return first_of({tags_problem<T, tags, Part...>(), inner_tag_problem<T, Part>()...});
    } else {
        return tags_problem<T, tags, Part...>();
    }
}

template <class Base, class M, Direction D, class... Part>
constexpr Problem polymorphic_problem(mp::List<Part...> parts) {
    if constexpr (!std::has_virtual_destructor_v<Base> || tagging_of<Base, M>() == Tagging::none ||
                  !((std::is_convertible_v<BareType<Part>*, Base*> &&
                     !std::is_abstract_v<BareType<Part>>) &&
                    ...)) {
        return Problem::wrong_derived_class;
    } else if constexpr (D == Direction::read && M::style != Style::pointed_to) {
        return Problem::base_by_value;
    } else {
        return choice_problem<Base, M>(parts);
    }
}

} // namespace jsonplug::detail
