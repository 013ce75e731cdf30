#pragma once

#include <jsonplug/detail/category.hpp>
#include <jsonplug/detail/narrowing.hpp>

#include <functional>

// All that a struct maps, as one list: constants, data members or a constructor's parameters,
// accessors, computed keys and checks. A flattened member is replaced by its own list.
namespace jsonplug::detail {

enum class FieldRole : std::uint8_t { constants, member, parameter, accessor, computed, check };

// A source says how a value is reached in its `Owner`. One that `is_stored` lies at a fixed offset.

template <class Owner, class Member, FieldRole Role = FieldRole::member>
struct JSONPLUG_LOCAL MemberSource {
    using Holder = typename Member::Holder;
    using Type = typename Member::Type;
    static constexpr FieldRole role = Role;
    static constexpr std::string_view name = Member::name;

    JSONPLUG_BEGIN_QUIET
    // Only these casts pass a private base. Where a virtual base lies depends on the whole object.
    static constexpr bool is_stored = requires(Holder* holder) { (Owner*)holder; };
    static const Type& get(const Owner& owner) noexcept { return Member::of((const Holder&)owner); }
    JSONPLUG_END_QUIET

    template <class Value>
        requires std::is_assignable_v<Type&, Value>
    static bool set(Owner& owner, Value&& value, Context& /*context*/) {
        const_cast<Type&>(get(owner)) = std::forward<Value>(value);
        return true;
    }
};

template <class Owner, FieldRole Role, auto Getter, auto Setter = nullptr>
struct JSONPLUG_LOCAL GetterSource {
    using Type = Owning<std::invoke_result_t<decltype(Getter), const Owner&>>;
    static constexpr FieldRole role = Role;
    static constexpr std::string_view name = member_name<Getter>;
    static constexpr bool is_stored = false;

    static decltype(auto) get(const Owner& owner) { return std::invoke(Getter, owner); }

    /// The value is an rvalue.
    template <class Value>
        requires std::is_invocable_v<decltype(Setter), Owner&, Value>
    static bool set(Owner& owner, Value&& value, Context& context) {
        using Passed = PassedAs<Sets, Value>;
        const auto call = [&]() -> decltype(auto) {
            return std::invoke(Setter, owner, static_cast<Passed&&>(value));
        };
        return detail::fits_parameter<Passed>(value, context) && accepts(context, call);
    }

private:
    // A lambda may be generic, and not compile with any other argument than its own.
    template <class Value>
    using Sets = std::conjunction<std::negation<std::is_class<decltype(Setter)>>,
                                  std::is_invocable<decltype(Setter), Owner&, Value>>;
};

template <class Owner, auto Getter, std::size_t Index>
struct JSONPLUG_LOCAL ComputedSource : GetterSource<Owner, FieldRole::computed, Getter> {
    static constexpr std::string_view name = rules_of<Owner>.items[Index].name;
};

/// For what has no value of its own.
template <FieldRole Role, auto Function = nullptr> struct ValuelessSource {
    using Type = std::nullptr_t;
    static constexpr FieldRole role = Role;
    static constexpr std::string_view name{};
    static constexpr bool is_stored = false;
    static constexpr auto function = Function;
};

template <class Owner, class Item, std::size_t Index> struct SourcesIn {
    using type = mp::List<>;
};

template <class Owner, auto Getter, std::size_t Index>
struct SourcesIn<Owner, ComputedRule<Getter>, Index> {
    using type = mp::List<ComputedSource<Owner, Getter, Index>>;
};

template <class Owner, auto Check, std::size_t Index>
struct SourcesIn<Owner, CheckRule<Check>, Index> {
    using type = mp::List<ValuelessSource<FieldRole::check, Check>>;
};

template <class Owner, auto Getter, auto Setter, class With, std::size_t Index>
struct SourcesIn<Owner, rule::BasicFieldRule<AccessorAccess<Getter, Setter>, With>, Index> {
    using type = mp::List<GetterSource<Owner, FieldRole::accessor, Getter, Setter>>;
};

template <class Owner, auto Getter, class With, std::size_t Index>
    requires(Index < own_rules_of<Owner>.items.size())
struct SourcesIn<Owner, rule::BasicFieldRule<ParameterAccess<Getter>, With>, Index> {
    using type = mp::List<
        std::conditional_t<std::is_member_object_pointer_v<decltype(Getter)>,
                           MemberSource<Owner, PointedMember<Getter>, FieldRole::parameter>,
                           GetterSource<Owner, FieldRole::parameter, Getter>>>;
};

template <class Owner, class... Item, std::size_t... I>
mp::Append<typename SourcesIn<Owner, Item, I>::type...>
sources_in_rules(Rules<Item...> rules, std::index_sequence<I...> indexes);

template <class Owner, class... Member>
mp::List<MemberSource<Owner, Member>...> sources_of_members(mp::List<Member...> members);

template <class Owner> constexpr auto list_sources() {
    using Constants =
        std::conditional_t<rules_of<Owner>.has(Rule::Kind::constant),
                           mp::List<ValuelessSource<FieldRole::constants>>, mp::List<>>;
    using Ruled = decltype(sources_in_rules<Owner>(
        rule_list<Owner>, std::make_index_sequence<rules_of<Owner>.items.size()>{}));
    if constexpr (has_constructor_rule<Owner>) {
        return mp::Append<Constants, Ruled>{};
    } else {
        using Stored = decltype(sources_of_members<Owner>(DataMembersOf<Owner>{}));
        return mp::Append<Constants, Stored, Ruled>{};
    }
}

template <class Access, class With>
With conversion_in(const rule::BasicFieldRule<Access, With>* rule);

constexpr std::size_t index_of_converter(RuleSet rules, std::string_view subject) {
    std::size_t index = 0;
    while (!rules.items[index].has(Rule::converted) || rules.items[index].subject != subject) {
        ++index;
    }
    return index;
}

constexpr Style style_of(const Rule& rule) {
    if (!rule.sibling_tag.empty()) {
        return Style::sibling_tag;
    }
    return rule.has(Rule::quoted)         ? Style::quoted
           : rule.has(Rule::base64)       ? Style::base64
           : rule.has(Rule::lenient_time) ? Style::lenient_time
                                          : Style::plain;
}

/// The struct itself, as what holds its fields.
template <class T> struct WholeStruct {
    using Root = T;
    using Type = T;
    static constexpr unsigned passed_on = 0;

    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is never given a temporary.
    static const T& get(const T& root) noexcept { return root; }
};

/// `Outer` is the whole struct, or the flattened field that holds this one.
template <class Outer, class From> struct JSONPLUG_LOCAL StructField {
    using Source = From;
    using Root = typename Outer::Root;
    using Owner = std::remove_const_t<typename Outer::Type>;
    using Type = typename Source::Type;
    using Bare = std::remove_const_t<Type>;

    static constexpr FieldRole role = Source::role;
    static constexpr bool is_stored = Source::is_stored;
    static constexpr bool is_nested = !std::is_same_v<Outer, WholeStruct<Root>>;
    static constexpr bool has_field_rules =
        role == FieldRole::member || role == FieldRole::parameter || role == FieldRole::accessor;
    static constexpr Rule rule = has_field_rules
                                     ? rules_of<Owner>.about(Rule::Kind::field, Source::name)
                                     : Rule::literally(Source::name);
    /// Whether it is both read and written.
    static constexpr bool has_value = has_field_rules && !rule.has(Rule::skip);
    /// A flattened optional or variant. Which keys it has depends on its value.
    static constexpr bool is_group =
        has_value && rule.has(Rule::flatten) && (OptionalLike<Bare> || VariantLike<Bare>);
    /// The flags that a flattened struct gives to its members, with those that this field is given.
    static constexpr unsigned passed_on =
        (rule.flags | Outer::passed_on) &
        (Rule::secret | Rule::immutable | Rule::omit_default | Rule::of_optional_keys) &
        ~(rule.has(Rule::required) || is_group ? Rule::of_optional_keys | Rule::omit_default : 0U);
    static constexpr bool is_defaulted = (passed_on & Rule::defaulted) != 0;

    static constexpr auto find_manner() {
        if constexpr (rule.has(Rule::converted)) {
            using Item = mp::At<mp::Rename<std::remove_const_t<decltype(rule_list<Owner>)>>,
                                index_of_converter(rules_of<Owner>, Source::name)>;
            return Manner<style_of(rule), decltype(conversion_in(std::declval<Item*>()))>{};
        } else {
            return Manner<style_of(rule)>{};
        }
    }

    static const Owner& owner(const Root& root) noexcept { return Outer::get(root); }
    static decltype(auto) get(const Root& root) { return Source::get(owner(root)); }
};

template <class Field> using MannerOf = decltype(Field::find_manner());

template <class T>
concept StructInPlace = category<T> == Category::record && !is_built<T> && !HasLostRules<T> &&
                        members_problem<T>(BasesOf<T>{}) == Problem::none;

/// Whether the keys of `Inner` can stand in the field's object, with no rule of either lost.
template <class Field, class Inner> constexpr bool shares_object(unsigned harmless) {
    constexpr Rule rule = Field::rule;
    const unsigned of_whole_object =
        Rule::refuses_unknown | Rule::any_key_case | Rule::allows_near_misses;
    const unsigned lost = rules_of<Inner>.flags_of(Rule::Kind::type) & of_whole_object &
                          ~rules_of<typename Field::Root>.flags_of(Rule::Kind::type);
    return lost == 0 && !is_positional<Inner> &&
           !rule.has(~(harmless | Rule::flatten | Rule::required | Rule::of_each_member)) &&
           !rule.renames && rule.alias_count == 0 && rule.sibling_tag.empty() &&
           !rule.bounds.says_anything();
}

template <class Field> constexpr bool can_be_flattened() {
    if constexpr (Field::role != FieldRole::member || !Field::is_stored ||
                  std::is_const_v<typename Field::Type> || !StructInPlace<typename Field::Bare>) {
        return false;
    } else {
        return shares_object<Field, typename Field::Bare>(Rule::secret | Rule::immutable |
                                                          Rule::omit_default);
    }
}

template <class Outer, class... Source> constexpr auto list_fields(mp::List<Source...> sources);

/// A group stays in the list, and so does what cannot be flattened, to be refused by its name.
template <class Field>
concept Flattened = Field::has_value && Field::rule.has(Rule::flatten) && can_be_flattened<Field>();

template <class Field> constexpr auto expand_field() {
    if constexpr (Flattened<Field>) {
        return list_fields<Field>(list_sources<typename Field::Bare>());
    } else {
        return mp::List<Field>{};
    }
}

template <class Outer, class... Source>
constexpr auto list_fields(mp::List<Source...> /*sources*/) {
    return mp::Append<decltype(expand_field<StructField<Outer, Source>>())...>{};
}

template <class T> using FieldsOf = decltype(list_fields<WholeStruct<T>>(list_sources<T>()));

template <class... Field>
mp::Append<mp::KeptIf<Field::has_value, Field>...> with_values(mp::List<Field...> fields);
template <class T> using ValueFieldsOf = decltype(with_values(FieldsOf<T>{}));

template <FieldRole Role, class... Field>
mp::Append<mp::KeptIf<Field::role == Role, Field>...> with_role(mp::List<Field...> fields);

/// Braces take an aggregate's members in order, so they must end before the first that may be
/// missing: only then does it get its initial value.
template <class T, std::size_t Count, class Rest> constexpr std::size_t count_leading_members() {
    if constexpr (Rest::size == 0 || Count == own_member_count<T>) {
        return Count;
    } else {
        using Field = mp::Front<Rest>;
        const bool leads = Field::has_value && !Field::is_defaulted && !Field::is_nested &&
                           !std::is_array_v<typename Field::Type> &&
                           Field::Source::name == Members<T>::template name<Count>;
        return leads ? count_leading_members<T, Count + 1, mp::Rest<Rest>>() : Count;
    }
}

template <class T>
concept TakesMembersInBraces = std::is_aggregate_v<T> && AggregateBases<T>::size == 0 &&
                               own_member_count<T> <= most_members && MembersHaveAddresses<T>;

template <class T> constexpr auto list_arguments() {
    using DataMembers = decltype(with_role<FieldRole::member>(FieldsOf<T>{}));
    if constexpr (has_constructor_rule<T>) {
        return decltype(with_role<FieldRole::parameter>(FieldsOf<T>{})){};
    } else if constexpr (TakesMembersInBraces<T>) {
        return mp::Take<DataMembers, count_leading_members<T, 0, DataMembers>()>{};
    } else {
        return mp::List<>{};
    }
}

/// What a constructor or an aggregate's braces take. The other fields are set afterwards.
template <class T> using ArgumentsOf = decltype(list_arguments<T>());

/// A defaulted member of an aggregate that is built. Its initial value is unknown until then.
template <class Field>
inline constexpr bool is_postponed =
    Field::is_defaulted && !std::is_default_constructible_v<typename Field::Root> &&
    !has_constructor_rule<typename Field::Root>;

} // namespace jsonplug::detail
