#pragma once

#include <jsonplug/detail/fields.hpp>
#include <jsonplug/detail/name_set.hpp>

// Gathers the keys of a struct at compile time, with those of its flattened optionals and variants.
namespace jsonplug::detail {

template <class Part>
concept ObjectStruct = category_of<Part> == Category::record && !is_positional<BareType<Part>>;

template <class T> constexpr Problem layout_problem() {
    if constexpr (has_constructor_rule<T>) {
        return Problem::none;
    } else if constexpr (Iterable<T> && DerivedFromContainer<T>) {
        return Problem::extended_container;
    } else {
        return members_problem<T>(BasesOf<T>{});
    }
}

template <class... Field> constexpr bool keeps_unknown_keys(mp::List<Field...> /*fields*/) {
    return (Field::rule.has(Rule::keeps_unknown) || ...);
}

template <class Field, class Part> constexpr bool can_be_in_group() {
    using T = BareType<Part>;
    if constexpr (ObjectStruct<Part> && !std::is_same_v<T, Unknown>) {
        if constexpr (layout_problem<T>() == Problem::none) {
            return shares_object<Field, T>(Rule::parameter) && !keeps_unknown_keys(FieldsOf<T>{});
        }
    }
    return false;
}

template <class Field> constexpr bool is_sound_group() {
    using T = typename Field::Bare;
    if constexpr (Field::is_group && Field::is_stored && Field::passed_on == 0 &&
                  !is_positional<typename Field::Root>) {
        if constexpr (category<T> == Category::nullable ||
                      (category<T> == Category::variant &&
                       tagging_of<T, UsualManner>() == Tagging::inner)) {
            return []<class... Part>(mp::List<Part...>) {
                return (can_be_in_group<Field, Part>() && ...);
            }(PartsOf<T, UsualManner>{});
        }
    }
    return false;
}

template <class... Field> constexpr void add_names(NameSet& names, mp::List<Field...> fields);

/// The alternatives of a group may share keys among themselves.
template <class Field, class... Part>
constexpr void add_group(NameSet& names, mp::List<Part...> /*parts*/) {
    NameSet of_any(names.ignores_case());
    (add_names(of_any, FieldsOf<BareType<Part>>{}), ...);
    if constexpr (category<typename Field::Bare> == Category::variant) {
        of_any.add(Rule::literally(rules_of<typename Field::Bare>.find(Rule::Kind::tag).name));
    }
    names.add_all(of_any, Field::Source::name);
}

template <class Field> constexpr void add_names_of(NameSet& names) {
    if constexpr (Field::role == FieldRole::constants) {
        names.add_all(rules_of<typename Field::Owner>, Rule::Kind::constant);
    } else if constexpr (Field::is_group) {
        if constexpr (is_sound_group<Field>()) {
            add_group<Field>(names, PartsOf<typename Field::Bare, UsualManner>{});
        }
    } else if constexpr (Field::role == FieldRole::computed ||
                         (Field::has_value && !Field::rule.has(Rule::keeps_unknown))) {
        names.add(Field::rule);
    }
}

template <class... Field>
constexpr void add_names([[maybe_unused]] NameSet& names, mp::List<Field...> /*fields*/) {
    (add_names_of<Field>(names), ...);
}

} // namespace jsonplug::detail
