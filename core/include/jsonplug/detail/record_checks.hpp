#pragma once

#include <jsonplug/detail/checks.hpp>

#include <utility>

// Goes through all that a type contains at compile time, and refuses each member that is wrong.
namespace jsonplug::detail {

template <class T>
concept EmptiableContainer =
    requires(const T& container) { container.empty(); } && !FixedLength<T> &&
    (requires(T container) { container.clear(); } || is_borrowed<T, category<T>>());

/// What one of a rule's bounds is for.
enum class Bounded : std::uint8_t { size, number, real };

/// Whether a bound finds that in T.
template <class T, class M, Bounded What> constexpr bool takes_bounds() {
    using enum Category;
    constexpr Category kind = category<T, M>;
    constexpr bool on_size = What == Bounded::size;
    constexpr bool is_container = kind == list || kind == range || kind == map;
    if constexpr (on_size ? is_container || kind == text || kind == object
                          : kind == real || (kind == integer && What == Bounded::number)) {
        return true;
    } else if constexpr (kind == nullable || kind == pointer || kind == converted ||
                         (!on_size && (is_container || kind == fixed_list))) {
        using Part = FirstPart<T, M>;
        return (on_size && CharacterPointer<T>) ||
               takes_bounds<BareType<Part>, typename Part::How, What>();
    } else {
        return false;
    }
}

template <class Field> constexpr bool suits_bounds() {
    using T = typename Field::Bare;
    constexpr RuleBounds bounds = Field::rule.bounds;
    bool suits = true;
    if constexpr (bounds.limits_number()) {
        suits = takes_bounds<T, MannerOf<Field>, Bounded::number>();
    }
    if constexpr (bounds.limits_size()) {
        suits = suits && takes_bounds<T, MannerOf<Field>, Bounded::size>();
    }
    if constexpr (static_cast<bool>(bounds.decimals)) {
        // A double holds no higher power of ten exactly.
        suits = suits && bounds.decimals.bits <= 22 &&
                takes_bounds<T, MannerOf<Field>, Bounded::real>();
    }
    return suits;
}

template <class Field> constexpr bool can_keep_unknown_keys() {
    using T = typename Field::Bare;
    constexpr Category kind = category<T, MannerOf<Field>>;
    if constexpr (kind == Category::map) {
        return !is_built<typename T::mapped_type, MannerOf<Field>>;
    } else {
        return kind == Category::object ||
               (KeyedTree<T> && std::is_same_v<MannerOf<Field>, UsualManner>);
    }
}

/// Whether a field's rules go with its type and with each other.
template <class Field> constexpr bool suits_rules() {
    using T = typename Field::Bare;
    constexpr Rule rule = Field::rule;
    constexpr Category kind = category<T, MannerOf<Field>>;
    constexpr bool is_nullable = kind == Category::nullable || kind == Category::pointer;
    const bool is_tagged = !rule.sibling_tag.empty();
    const unsigned styles = rule.flags & (Rule::quoted | Rule::base64 | Rule::lenient_time);
    if constexpr (rule.has(Rule::keeps_unknown)) {
        if (!can_keep_unknown_keys<Field>() || rule.bounds.limits_size() ||
            rule.has(Rule::omit_default) ||
            (Field::passed_on & (Rule::secret | Rule::immutable)) != 0) {
            return false;
        }
    }
    if ((rule.has(Rule::omit_default) && rule.has(Rule::required)) ||
        ((Field::passed_on & (Rule::omit_default | Rule::omit_defaults)) != 0 &&
         (is_positional<typename Field::Root> ||
          !std::is_default_constructible_v<typename Field::Root>))) {
        return false;
    }
    if (is_tagged || rule.has(Rule::keeps_unknown)) {
        if (!Field::is_stored || is_positional<typename Field::Root> ||
            rule.has(Rule::null_as_default)) {
            return false;
        }
    }
    return std::popcount(styles) + (is_tagged ? 1 : 0) <= 1 && suits_bounds<Field>() &&
           !(rule.has(Rule::null_as_default) && is_nullable) &&
           (!rule.has(Rule::omit_empty) || is_nullable || EmptiableContainer<T>);
}

template <class Field, Direction D> constexpr Problem find_field_problem() {
    using T = typename Field::Bare;
    using Source = typename Field::Source;
    using Owner = typename Field::Owner;
    // A constructor can give a const member its value.
    using Read = std::conditional_t<Field::role == FieldRole::parameter, T, typename Field::Type>;
    if constexpr (D == Direction::either) {
        return in_both(find_field_problem<Field, Direction::read>(),
                       find_field_problem<Field, Direction::write>());
    } else if constexpr (D == Direction::read_owning) {
        constexpr Problem found = find_field_problem<Field, Direction::read>();
        if constexpr (found == Problem::none && Field::has_value) {
            return problem<T, MannerOf<Field>, D>;
        } else {
            return found;
        }
    } else if constexpr (Field::role == FieldRole::check) {
        if constexpr (std::is_invocable_v<decltype(Source::function), Owner&>) {
            using Returned = std::invoke_result_t<decltype(Source::function), Owner&>;
            return is_one_of<Returned, void, bool, Result<void>> ? Problem::none
                                                                 : Problem::wrong_check;
        } else {
            return Problem::wrong_check;
        }
    } else if constexpr (Field::role == FieldRole::computed) {
        return problem<T, UsualManner, Direction::write>;
    } else if constexpr (!Field::has_value) {
        return Problem::none;
    } else if constexpr (Field::rule.has(Rule::flatten) && !is_sound_group<Field>()) {
        return first_of({problem<T, UsualManner, Direction::write>, Problem::not_flat});
    } else if constexpr (problem<Read, MannerOf<Field>, D> != Problem::none) {
        return problem<Read, MannerOf<Field>, D>;
    } else if constexpr (!suits_rules<Field>()) {
        return Problem::rule_does_not_apply;
    } else if constexpr (D == Direction::read && !Field::is_stored &&
                         Field::role != FieldRole::parameter &&
                         !requires(Owner& owner, T value, Context& context) {
                             Source::set(owner, std::move(value), context);
                         }) {
        return Problem::wrong_setter;
    } else if constexpr (D == Direction::read && Field::is_defaulted && !is_postponed<Field> &&
                         !std::is_default_constructible_v<typename Field::Root> &&
                         !std::is_default_constructible_v<T>) {
        return Problem::no_default_constructor;
    } else {
        return Field::rule.bounds.is_empty() ? Problem::empty_bounds : Problem::none;
    }
}

template <class Field, Direction D>
inline constexpr Problem field_problem = find_field_problem<Field, D>();

struct Finding {
    Problem problem = Problem::none;
    std::string_view member{};
};

/// The first `strict` rules must not even skip a member that is not known.
constexpr Finding check_field_rules(std::initializer_list<std::string_view> known, RuleSet rules,
                                    std::size_t strict) {
    for (std::size_t index = 0; index < rules.items.size(); ++index) {
        const Rule& rule = rules.items[index];
        if (rule.kind != Rule::Kind::field) {
            continue;
        }
        if (std::find(known.begin(), known.end(), rule.subject) == known.end() &&
            (index < strict || !rule.has(Rule::skip | Rule::parameter))) {
            return {Problem::rule_without_member, rule.subject};
        }
        if (!rule.sibling_tag.empty() && rule.has(Rule::defaulted)) {
            return {Problem::rule_does_not_apply, rule.subject};
        }
    }
    return {};
}

template <class Owner, class... Source>
constexpr Finding check_owner(mp::List<Source...> /*sources*/) {
    const bool knows_all = UndescribedAggregate<Owner> && !has_constructor_rule<Owner>;
    return check_field_rules({Source::name...}, rules_of<Owner>,
                             knows_all ? own_rules_of<Owner>.items.size() : 0);
}

/// What is wrong with the fields together.
template <class T, class... Field> constexpr Finding check_fields(mp::List<Field...> fields) {
    for (const Finding& found : {check_owner<T>(list_sources<T>()),
                                 (Field::is_nested ? check_owner<typename Field::Owner>(
                                                         list_sources<typename Field::Owner>())
                                                   : Finding{})...}) {
        if (found.problem != Problem::none) {
            return found;
        }
    }
    // Without its keys a group is empty, or else an empty one could not be written.
    for (const Rule& rule : rules_of<T>.items) {
        if (rule.has(Rule::defaulted | Rule::write_null) &&
            ((Field::is_group && rule.subject == Field::Source::name) || ...)) {
            return {Problem::not_flat, rule.subject};
        }
    }
    bool has_keeper = false;
    for (const Rule& rule : std::initializer_list<Rule>{Field::rule...}) {
        if (rule.has(Rule::keeps_unknown) && std::exchange(has_keeper, true)) {
            return {Problem::rule_does_not_apply, rule.subject};
        }
    }
    NameSet names(rules_of<T>.says(Rule::any_key_case));
    add_names(names, fields);
    const auto repeated = names.repeated();
    return repeated ? Finding{Problem::repeated_name, *repeated} : Finding{};
}

// These functions never run. Taking one's address makes the compiler look at it once, which also
// ends the search in a type that contains itself.

template <class T, class M, Direction D> void require_contents();

template <class Field, Direction D> void require_field() {
    constexpr std::string_view name = Field::Source::name;
    if constexpr (field_problem<Field, D> != Problem::none) {
        refuse<typename Field::Owner, Named<name.size()>(name), field_problem<Field, D>>();
    } else if constexpr (Field::has_value) {
        static_cast<void>(&require_contents<typename Field::Bare, MannerOf<Field>, D>);
    } else if constexpr (Field::role == FieldRole::computed) {
        static_cast<void>(&require_contents<typename Field::Bare, UsualManner, Direction::write>);
    }
}

template <class T, Direction D, class... Field> void require_fields(mp::List<Field...> fields) {
    (static_cast<void>(&require_field<Field, D>), ...);
    constexpr Finding found = check_fields<T>(fields);
    if constexpr (found.problem != Problem::none) {
        refuse<T, Named<found.member.size()>(found.member), found.problem>();
    }
}

template <Direction D, class... Part> void require_parts(mp::List<Part...> /*parts*/) {
    (static_cast<void>(&require_contents<BareType<Part>, typename Part::How, D>), ...);
}

/// Whether the library can apply all these rules by itself, whatever the members' types.
constexpr bool need_no_types(RuleSet rules) {
    using Kind = Rule::Kind;
    constexpr unsigned harmless = Rule::write_null | Rule::required | Rule::secret |
                                  Rule::immutable | Rule::refuses_unknown | Rule::any_key_case |
                                  Rule::allows_near_misses | Rule::positional;
    return std::all_of(rules.items.begin(), rules.items.end(), [](const Rule& rule) {
        return (rule.kind <= Kind::field || rule.kind == Kind::constant) && !rule.has(~harmless) &&
               rule.sibling_tag.empty() && !rule.bounds.says_anything();
    });
}

/// Whether each rule finds its member, and each key has one.
constexpr bool are_keys_sound(RuleSet rules, std::span<const std::string_view> members) {
    NameSet names(rules.says(Rule::any_key_case));
    names.add_all(rules, Rule::Kind::constant);
    for (const std::string_view member : members) {
        names.add(rules.about(Rule::Kind::field, member));
    }
    const auto has_member = [&](const Rule& rule) {
        return rule.kind != Rule::Kind::field ||
               std::find(members.begin(), members.end(), rule.subject) != members.end();
    };
    return !names.repeated() && std::all_of(rules.items.begin(), rules.items.end(), has_member);
}

template <class T, std::size_t... I>
consteval auto list_names(std::index_sequence<I...> /*indexes*/) {
    return std::array<std::string_view, sizeof...(I)>{Members<T>::template name<I>...};
}
template <class T>
JSONPLUG_LOCAL inline constexpr auto member_names =
    list_names<T>(std::make_index_sequence<Members<T>::count>{});

/// A struct without bases, whose rules are about keys. It needs no template for each member, and
/// so compiles much faster.
template <class T>
concept PlainStruct = UndescribedAggregate<T> && AggregateBases<T>::size == 0 && !is_built<T> &&
                      need_no_types(rules_of<T>) &&
                      (rules_of<T>.items.empty() || are_keys_sound(rules_of<T>, member_names<T>));

template <class T> using PlainParts = mp::Transform<UsualPart, typename Members<T>::Types>;

template <class T, Direction D>
concept SoundPlainStruct = PlainStruct<T> && parts_problem<D>(PlainParts<T>{}) == Problem::none;

/// For a type that has no problem of its own.
template <class T, class M, Direction D> void require_contents() {
    if constexpr (category<T, M> != Category::record) {
        if constexpr (constexpr Problem found = parts_problem<D>(PartsOf<T, M, D>{});
                      found != Problem::none) {
            refuse<T, Named<0>(""), found>();
        } else {
            require_parts<D>(PartsOf<T, M, D>{});
        }
    } else if constexpr (SoundPlainStruct<T, D>) {
        require_parts<D>(PlainParts<T>{});
    } else {
        require_fields<T, D>(FieldsOf<T>{});
    }
}

template <class T, Direction D> void require_mapping() {
    if constexpr (problem<T, UsualManner, D> != Problem::none) {
        refuse<T, Named<0>(""), problem<T, UsualManner, D>>();
    } else {
        static_cast<void>(&require_contents<T, UsualManner, D>);
    }
}

} // namespace jsonplug::detail
