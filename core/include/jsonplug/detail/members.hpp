#pragma once

#include <jsonplug/detail/aggregates.hpp>
#include <jsonplug/detail/boost_describe.hpp>
#include <jsonplug/detail/default_rules.hpp>
#include <jsonplug/detail/problems.hpp>
#include <jsonplug/rules.hpp>

// A base from the global namespace makes rules that stand there count for any type.
struct jsonplug_global_rules {};

// The bases, data members and rules of a class: from Boost.Describe if it is described, else as
// an aggregate.
namespace jsonplug::detail {

template <class T>
concept UndescribedAggregate = !DescribedClass<T> && std::is_class_v<T> && std::is_aggregate_v<T>;

template <class T>
concept HoldsNoData =
    std::is_empty_v<T> || (std::is_polymorphic_v<T> && sizeof(T) == sizeof(void*));

template <class Described> using TypeOfBase = typename Described::type;

template <class T> consteval auto list_bases() {
    if constexpr (DescribedClass<T>) {
        return mp::Transform<TypeOfBase, DescribedBases<T>>{};
    } else if constexpr (UndescribedAggregate<T>) {
        return AggregateBases<T>{};
    } else {
        return mp::List<>{};
    }
}
template <class T> using BasesOf = decltype(list_bases<T>());

/// Whether the application has written a function that takes `For<T>`. Looking for its rules
/// would make this true, so it is settled first.
template <class T>
inline constexpr bool is_mentioned = requires { jsonplug_mentions(Mention<T>{}); };

template <class T> struct ForAnywhere : For<T>, ::jsonplug_global_rules {};

template <class T>
concept HasFreeRules = requires {
    typename std::bool_constant<is_mentioned<T>>;
    jsonplug_rules(ForAnywhere<T>{});
};

template <class T>
concept HasMemberRules = requires {
    typename std::bool_constant<is_mentioned<T>>;
    T::jsonplug_rules(For<T>{});
};

template <class T> constexpr auto free_rules() {
    if constexpr (HasFreeRules<T>) {
        return as_rules(jsonplug_rules(ForAnywhere<T>{}));
    } else {
        return Rules<>{};
    }
}

/// A free function may just pass on the member's rules, which then count once.
template <class T>
concept AddsMemberRules =
    HasMemberRules<T> &&
    !std::is_same_v<decltype(free_rules<T>()), decltype(as_rules(T::jsonplug_rules(For<T>{})))>;

template <class T> constexpr auto own_rules() {
    if constexpr (AddsMemberRules<T>) {
        return free_rules<T>() + as_rules(T::jsonplug_rules(For<T>{}));
    } else {
        return free_rules<T>();
    }
}

/// Rules that were meant for T, but that stand out of reach or take the wrong parameter.
template <class T>
concept HasLostRules = !HasFreeRules<T> && !HasMemberRules<T> &&
                       (is_mentioned<T> || requires(T& object) { jsonplug_rules(object); } ||
                        requires(T* object) { jsonplug_rules(object); } ||
                        requires(T& object) { object.jsonplug_rules(); });

/// A class's own rules, then those of its bases.
template <class T, class... Base> constexpr auto gather_rules(mp::List<Base...> /*bases*/) {
    return (own_rules<T>() + ... + gather_rules<Base>(BasesOf<Base>{}));
}

/// Those of its namespace come last.
template <class T> constexpr auto list_rules() {
    const auto gathered = gather_rules<T>(BasesOf<T>{});
    return gathered + default_rules<T>();
}

template <class T> JSONPLUG_LOCAL inline constexpr auto rule_list = list_rules<T>();
template <class T> JSONPLUG_LOCAL inline constexpr RuleSet rules_of{rule_list<T>.items};

/// A constructor and a list of derived classes are not inherited.
template <class T>
JSONPLUG_LOCAL inline constexpr RuleSet own_rules_of{
    rules_of<T>.items.first(std::tuple_size_v<decltype(own_rules<T>().items)>)};

template <class T>
inline constexpr bool has_constructor_rule =
    (own_rules_of<T>.flags_of(Rule::Kind::field) & Rule::parameter) != 0;
template <class T>
inline constexpr bool has_accessor_rules =
    (rules_of<T>.flags_of(Rule::Kind::field) & Rule::accessor) != 0;
template <class T>
inline constexpr bool lists_derived_classes =
    (own_rules_of<T>.flags_of(Rule::Kind::alternative) & Rule::derived) != 0;

// A data member has the class that declares it as `Holder`, a `Type`, a `name`, and `of(holder)`.

template <class T, std::size_t Index> struct JSONPLUG_LOCAL AggregateMember {
    using Holder = T;
    using Type = mp::At<typename Members<T>::Types, Index>;
    static constexpr std::string_view name = Members<T>::template name<Index>;

    static const Type& of(const T& holder) noexcept {
        return *static_cast<const Type*>(member_addresses(holder)[Index]);
    }
};

template <class T, std::size_t... I>
mp::List<AggregateMember<T, I>...> aggregate_members(std::index_sequence<I...> indexes);

template <class Pointer> struct MemberPointerParts;
template <class Member, class Class> struct MemberPointerParts<Member Class::*> {
    using Holder = Class;
    using Type = Member;
};

template <auto Pointer>
struct JSONPLUG_LOCAL PointedMember : MemberPointerParts<decltype(Pointer)> {
    static constexpr std::string_view name = member_name<Pointer>;

    static const auto& of(const typename PointedMember::Holder& holder) noexcept {
        return holder.*Pointer;
    }
};

template <class Described> using DescribedMember = PointedMember<Described::pointer>;

template <class T> consteval auto list_own_members() {
    if constexpr (DescribedClass<T>) {
        return mp::Transform<DescribedMember, DescribedMembers<T>>{};
    } else if constexpr (!UndescribedAggregate<T>) {
        return mp::List<>{};
    } else if constexpr (own_member_count<T> == 0) {
        return mp::List<>{};
    } else {
        return decltype(aggregate_members<T>(std::make_index_sequence<own_member_count<T>>{})){};
    }
}

template <class Inherited, class... Own>
inline constexpr bool is_hidden_by = ((Inherited::name == Own::name) || ...);

template <class... Inherited, class... Own>
mp::Append<mp::KeptIf<!is_hidden_by<Inherited, Own...>, Inherited>..., mp::List<Own...>>
after_inherited(mp::List<Inherited...> inherited, mp::List<Own...> own);

template <class T, class... Base> consteval auto list_members(mp::List<Base...> /*bases*/) {
    using Own = decltype(list_own_members<T>());
    // A virtual base may be reached more than once.
    using Inherited = mp::Unique<mp::Append<decltype(list_members<Base>(BasesOf<Base>{}))...>>;
    return decltype(after_inherited(Inherited{}, Own{})){};
}

/// Those of the bases come first. Only for a class with no `members_problem`.
template <class T> using DataMembersOf = decltype(list_members<T>(BasesOf<T>{}));

template <class T, class... Member>
mp::Append<mp::KeptIf<std::is_same_v<typename Member::Holder, T>, Member>...>
declared_in(mp::List<Member...> members);
/// A class's list may also name members that it inherits.
template <class T> using DeclaredMembersOf = decltype(declared_in<T>(list_own_members<T>()));

/// The members that a class's own rules skip, and that are not in its list.
template <class T, class... Member>
consteval std::size_t count_skipped_unlisted(mp::List<Member...> /*listed*/) {
    std::size_t count = 0;
    for (const Rule& rule : own_rules_of<T>.items) {
        count += rule.has(Rule::skip) && ((rule.subject != Member::name) && ...) ? 1 : 0;
    }
    return count;
}

template <class T, class... Base> consteval bool lists_all_bases(mp::List<Base...> /*bases*/) {
    return ((std::is_empty_v<Base> || mp::contains<BasesOf<T>, Base>) && ...);
}

/// The compiler can count an aggregate's members and bases.
template <class T> consteval bool has_unlisted_member() {
    if constexpr (DescribedClass<T> && std::is_aggregate_v<T> && std::is_class_v<T> &&
                  !has_accessor_rules<T>) {
        using Listed = decltype(list_own_members<T>());
        constexpr std::size_t declared = DeclaredMembersOf<T>::size;
        constexpr std::size_t skipped = count_skipped_unlisted<T>(Listed{});
        const bool names_inherited = declared != Listed::size || skipped != 0;
        return own_member_count<T> != uncountable &&
               (own_member_count<T> > declared + skipped ||
                !(names_inherited || lists_all_bases<T>(AggregateBases<T>{})));
    } else {
        return false;
    }
}

template <class T, class... Base> consteval bool has_fixed_bases(mp::List<Base...> /*bases*/) {
    return ((requires(Base* base) {
                static_cast<T*>(base);
            } && has_fixed_bases<Base>(BasesOf<Base>{})) && ...);
}

/// Any other described class whose storage, from its first own member on, should be all listed. A
/// virtual base would lie there too.
template <class T>
concept ListedInFull =
    DescribedClass<T> && !std::is_aggregate_v<T> && !std::is_union_v<T> &&
    !has_constructor_rule<T> && !has_accessor_rules<T> && has_fixed_bases<T>(BasesOf<T>{}) &&
    count_skipped_unlisted<T>(decltype(list_own_members<T>()){}) == 0;

/// A member whose union type has no name looks the same, but may well be skipped or converted by a
/// rule.
template <class T>
concept HasAnonymousUnion = own_rules_of<T>.flags_of(Rule::Kind::field) == 0 &&
                            has_unnamed_union<T>(std::make_index_sequence<value_count<T>>{});

template <class T, class... Base> consteval Problem members_problem(mp::List<Base...> /*bases*/) {
    if constexpr (!UndescribedAggregate<T> && !DescribedClass<T>) {
        return HoldsNoData<T> || has_accessor_rules<T> ? Problem::none : Problem::unknown_base;
    } else if constexpr (constexpr Problem inherited = first_of(
                             {HasLostRules<Base> ? Problem::lost_rules
                                                 : members_problem<Base>(BasesOf<Base>{})...});
                         inherited != Problem::none || DescribedClass<T>) {
        return first_of(
            {inherited, has_unlisted_member<T>() ? Problem::unlisted_member : Problem::none});
    } else if constexpr (own_member_count<T> == 0) {
        return Problem::none;
    } else if constexpr (own_member_count<T> > most_members) {
        return Problem::too_many_members;
    } else if constexpr (!(std::is_empty_v<Base> && ...)) {
        return Problem::members_beside_base;
    } else if constexpr (HasAnonymousUnion<T>) {
        return Problem::anonymous_union;
    } else {
        return MembersHaveAddresses<T> ? Problem::none : Problem::member_without_address;
    }
}

} // namespace jsonplug::detail
