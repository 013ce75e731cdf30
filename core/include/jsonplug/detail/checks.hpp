#pragma once

#include <jsonplug/detail/choice_checks.hpp>
#include <jsonplug/detail/key_checks.hpp>
#include <jsonplug/detail/rule_checks.hpp>

// Finds what is wrong with one type, at compile time. record_checks.hpp looks at members.
namespace jsonplug::detail {

template <class T, class... Field>
constexpr Problem building_problem(mp::List<Field...> /*arguments*/) {
    bool can_be_made = std::is_move_constructible_v<T>;
    if constexpr (has_constructor_rule<T>) {
        if (!std::is_constructible_v<T, typename Field::Bare&&...> || !(Field::has_value && ...)) {
            return Problem::wrong_constructor;
        }
    } else if constexpr (TakesMembersInBraces<T>) {
        can_be_made = can_be_made && TakesValues<T>::template holds<sizeof...(Field)>;
    } else {
        can_be_made = false;
    }
    return can_be_made ? Problem::none : Problem::no_default_constructor;
}

template <class T, Direction D> constexpr Problem record_problem() {
    if constexpr (layout_problem<T>() != Problem::none) {
        return layout_problem<T>();
    } else if constexpr (default_rules_problem<T>() != Problem::none) {
        return default_rules_problem<T>();
    } else if constexpr (D == Direction::read && is_built<T, Manner<Style::exact_class>>) {
        return building_problem<T>(ArgumentsOf<T>{});
    } else {
        return Problem::none;
    }
}

template <class T, Category Kind> constexpr bool is_borrowed() {
    if constexpr (Kind == Category::document) {
        return !OnTape<T>::is_readable;
    } else if constexpr (Kind == Category::bytes) {
        return !FixedLength<T> && !requires(T bytes) { bytes.resize(1); };
    } else {
        return Kind == Category::pointer || Kind == Category::range ||
               (Kind == Category::text && (BorrowedString<T> || WideText<T>) &&
                !requires(T string) { string.c_str(); });
    }
}

template <class T, Category Kind> constexpr Problem why_only_written() {
    if constexpr (std::is_trivially_destructible_v<T> || std::ranges::enable_view<T>) {
        return Problem::borrowed_type;
    } else {
        return Kind == Category::pointer ? Problem::own_deleter
               : Kind == Category::range ? Problem::cannot_grow
                                         : Problem::borrowed_type;
    }
}

template <class T> constexpr Problem why_unsupported() {
    if constexpr (Character<T>) {
        return Problem::lone_character;
    } else if constexpr (std::is_floating_point_v<T>) {
        return Problem::other_real;
    } else if constexpr (std::is_union_v<T>) {
        return Problem::plain_union;
    } else if constexpr (is_instance<T, std::chrono::time_point>) {
        return Problem::other_clock;
    } else if constexpr (OtherLibrarysTree<T>) {
        return Problem::no_bridge;
    } else {
        return requires { typename T::container_type; } ? Problem::adaptor
                                                        : Problem::unsupported_type;
    }
}

/// A deque or a list can make such elements where they stay.
template <class List>
concept TakesElements =
    std::is_move_constructible_v<typename List::value_type> || requires(List list) {
        list.emplace_back();
        list.pop_front();
    };

template <class T, class M, Direction D> constexpr Problem converter_problem() {
    using With = ConverterOf<T, M>;
    if constexpr (is_instance<With, EntriesConverter> && AddsToContainer<T>) {
        return Problem::extended_container;
    } else if constexpr (D == Direction::write) {
        return ConvertsToJson<With, T> ? Problem::none : Problem::no_to_json;
    } else if constexpr (!ConvertsFromJson<With, T>) {
        return ConvertsToJson<With, T> ? Problem::no_from_json : Problem::no_to_json;
    } else {
        return (std::is_move_constructible_v<T> && !FillsInPlace<With, T>) || !is_built<T, M>
                   ? Problem::none
                   : Problem::no_default_constructor;
    }
}

/// Without those of the types inside it.
template <class T, class M, Direction D> constexpr Problem own_problem() {
    using enum Category;
    constexpr Category kind = category<T, M>;
    if constexpr (HasLostConverter<T>) {
        return Problem::lost_converter;
    } else if constexpr (constexpr Problem found = rules_problem<T>(); found != Problem::none) {
        return found;
    } else if constexpr (kind == unsupported) {
        return why_unsupported<T>();
    } else if constexpr (!has_rtti &&
                         (kind == polymorphic || kind == late_bound ||
                          (kind == record && D == Direction::write && MayBeSliced<T, M>))) {
        return Problem::no_rtti;
    } else if constexpr (!suits_manner<T, M>()) {
        return Problem::rule_does_not_apply;
    } else if constexpr (kind == record) {
        return record_problem<T, D>();
    } else if constexpr (kind == converted) {
        return converter_problem<T, M, D>();
    } else if constexpr (kind == polymorphic) {
        return polymorphic_problem<T, M, D>(PartsOf<T, M>{});
    } else if constexpr (std::is_class_v<T> && kind != late_bound && AddsToContainer<T>) {
        return Problem::extended_container;
    } else if constexpr (D == Direction::read && is_borrowed<T, kind>() && !LentView<T, kind>) {
        return why_only_written<T, kind>();
    } else if constexpr (D == Direction::read && kind == list && !TakesElements<T>) {
        return Problem::unmovable_element;
    } else if constexpr (D == Direction::read && is_built<T, M> &&
                         (std::is_array_v<T> || M::style == Style::sibling_tag ||
                          (kind != fixed_list && kind != tuple && kind != variant))) {
        return Problem::no_default_constructor;
    } else if constexpr (kind == enumeration) {
        return enum_problem<T>();
    } else if constexpr (kind == variant) {
        return choice_problem<T, M>(PartsOf<T, M>{});
    } else if constexpr (kind == map) {
        return can_be_key<mp::At<PartsOf<T, M>, 1>, D>() ? Problem::none : Problem::unsupported_key;
    } else if constexpr (kind == nullable) {
        return category_of<FirstPart<T, M>> == nullable ? Problem::nested_nullable : Problem::none;
    } else {
        return Problem::none;
    }
}

/// A type can contain itself only by way of a class with a name of its own, or of a converter.
/// Such a type is checked apart from what holds it.
template <class T, class M>
concept MayContainItself =
    category<T, M> == Category::record || category<T, M> == Category::polymorphic ||
    (std::is_class_v<T> && !LibraryClass<T> && !type_name<T>.ends_with('>')) ||
    (HasConverter<T> && !TakesRuleConverter<T, M> && std::is_same_v<M, UsualManner>);

template <class T, class M, Direction D> constexpr Problem find_problem();

/// It looks inside containers but not inside structs, which are checked member by member.
template <class T, class M, Direction D> inline constexpr Problem problem = find_problem<T, M, D>();

template <Direction D, class... Part> constexpr Problem parts_problem(mp::List<Part...> /*parts*/) {
    return first_of({problem<typename Part::Type, typename Part::How, D>...});
}

/// For `either`, a problem counts only if there is one in both directions.
constexpr Problem in_both(Problem reading, Problem writing) {
    return reading == Problem::none ? reading : writing;
}

template <class T, class M, Direction D> constexpr Problem find_problem() {
    if constexpr (D == Direction::either) {
        return in_both(problem<T, M, Direction::read>, problem<T, M, Direction::write>);
    } else if constexpr (D == Direction::read_owning) {
        if constexpr (problem<T, M, Direction::read> != Problem::none) {
            return problem<T, M, Direction::read>;
        } else if constexpr (LentView<T, category<T, M>>) {
            return Problem::borrowed_type;
        } else if constexpr (MayContainItself<T, M>) {
            return Problem::none;
        } else {
            return parts_problem<D>(PartsOf<T, M>{});
        }
    } else if constexpr (std::is_reference_v<T> || std::is_volatile_v<T>) {
        return Problem::unsupported_type;
    } else if constexpr (std::is_const_v<T>) {
        return first_of({problem<std::remove_const_t<T>, M, D>,
                         D == Direction::read ? Problem::const_member : Problem::none});
    } else if constexpr (constexpr Problem own = own_problem<T, M, D>();
                         own != Problem::none || MayContainItself<T, M>) {
        return own;
    } else {
        return parts_problem<D>(PartsOf<T, M, D>{});
    }
}

} // namespace jsonplug::detail
