#pragma once

#include <jsonplug/detail/enum_names.hpp>
#include <jsonplug/detail/fields.hpp>
#include <jsonplug/detail/name_set.hpp>

// Finds what is wrong with one type, at compile time. record_checks.hpp looks at members.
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

/// A string view or a span of const bytes, which `borrow` can read.
template <class T, Category Kind>
concept LentView = (Kind == Category::text || Kind == Category::bytes) && !FixedLength<T> &&
                   !OwningString<T> && !WideText<T> && std::is_trivially_copyable_v<T> &&
                   std::is_default_constructible_v<T> && !requires(T view) { view.resize(1); } &&
                   std::is_constructible_v<T, const typename T::value_type*, std::size_t>;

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
    if constexpr (is_one_of<T, char, wchar_t, char8_t, char16_t, char32_t>) {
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
