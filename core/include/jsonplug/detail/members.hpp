#pragma once

#include <jsonplug/detail/aggregates.hpp>
#include <jsonplug/detail/problems.hpp>
#include <jsonplug/rules.hpp>

#include <boost/describe.hpp>

// The bases, data members and rules of a class: from Boost.Describe if it is described, else as
// an aggregate.
namespace jsonplug::detail {

template <class T>
concept DescribedClass = boost::describe::has_describe_members<T>::value;

template <class T>
concept UndescribedAggregate = !DescribedClass<T> && std::is_class_v<T> && std::is_aggregate_v<T>;

template <class T>
concept HoldsNoData =
    std::is_empty_v<T> || (std::is_polymorphic_v<T> && sizeof(T) == sizeof(void*));

template <class Described> using TypeOfBase = typename Described::type;

template <class T> consteval auto list_bases() {
    if constexpr (DescribedClass<T>) {
        return mp::mp_rename<mp::mp_transform<TypeOfBase, boost::describe::describe_bases<
                                                              T, boost::describe::mod_any_access>>,
                             mp::mp_list>{};
    } else if constexpr (UndescribedAggregate<T>) {
        return AggregateBases<T>{};
    } else {
        return mp::mp_list<>{};
    }
}
template <class T> using BasesOf = decltype(list_bases<T>());

/// Whether the application has written a function that takes `For<T>`. Looking for its rules
/// would make this true, so it is settled first.
template <class T>
inline constexpr bool is_mentioned = requires { jsonplug_mentions(Mention<T>{}); };

template <class T>
concept HasFreeRules = requires {
    typename std::bool_constant<is_mentioned<T>>;
    jsonplug_rules(For<T>{});
};

template <class T>
concept HasMemberRules = requires {
    typename std::bool_constant<is_mentioned<T>>;
    T::jsonplug_rules(For<T>{});
};

template <class T> constexpr auto free_rules() {
    if constexpr (HasFreeRules<T>) {
        return as_rules(jsonplug_rules(For<T>{}));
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
template <class T, class... Base> constexpr auto gather_rules(mp::mp_list<Base...> /*bases*/) {
    return (own_rules<T>() + ... + gather_rules<Base>(BasesOf<Base>{}));
}

template <class T> JSONPLUG_LOCAL inline constexpr auto rule_list = gather_rules<T>(BasesOf<T>{});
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

template <class T, class Index> struct JSONPLUG_LOCAL AggregateMember {
    using Holder = T;
    using Type = mp::mp_at<typename Members<T>::Types, Index>;
    static constexpr std::string_view name = Members<T>::template name<Index::value>;

    static const Type& of(const T& holder) noexcept {
        return *static_cast<const Type*>(member_addresses(holder)[Index::value]);
    }
};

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
        using All = boost::describe::describe_members<T, boost::describe::mod_any_access>;
        return mp::mp_rename<mp::mp_transform<DescribedMember, All>, mp::mp_list>{};
    } else if constexpr (!UndescribedAggregate<T>) {
        return mp::mp_list<>{};
    } else if constexpr (own_member_count<T> == 0) {
        return mp::mp_list<>{};
    } else {
        return mp::mp_transform_q<mp::mp_bind_front<AggregateMember, T>,
                                  mp::mp_iota_c<own_member_count<T>>>{};
    }
}

template <class... Own> struct IsHiddenBy {
    template <class Inherited> using fn = mp::mp_bool<((Inherited::name == Own::name) || ...)>;
};

template <class T, class... Base> consteval auto list_members(mp::mp_list<Base...> /*bases*/) {
    using Own = decltype(list_own_members<T>());
    // A virtual base may be reached more than once.
    using Inherited =
        mp::mp_unique<mp::mp_append<decltype(list_members<Base>(BasesOf<Base>{}))...>>;
    return mp::mp_append<mp::mp_remove_if_q<Inherited, mp::mp_rename<Own, IsHiddenBy>>, Own>{};
}

/// Those of the bases come first. Only for a class with no `members_problem`.
template <class T> using DataMembersOf = decltype(list_members<T>(BasesOf<T>{}));

template <class T> struct IsDeclaredIn {
    template <class Member> using fn = std::is_same<typename Member::Holder, T>;
};
/// A class's list may also name members that it inherits.
template <class T>
using DeclaredMembersOf = mp::mp_copy_if_q<decltype(list_own_members<T>()), IsDeclaredIn<T>>;

/// The members that a class's own rules skip, and that are not in its list.
template <class T, class... Member>
consteval std::size_t count_skipped_unlisted(mp::mp_list<Member...> /*listed*/) {
    std::size_t count = 0;
    for (const Rule& rule : own_rules_of<T>.items) {
        count += rule.has(Rule::skip) && ((rule.subject != Member::name) && ...) ? 1 : 0;
    }
    return count;
}

template <class T, class... Base> consteval bool lists_all_bases(mp::mp_list<Base...> /*bases*/) {
    return ((std::is_empty_v<Base> || mp::mp_contains<BasesOf<T>, Base>::value) && ...);
}

/// The compiler can count an aggregate's members and bases.
template <class T> consteval bool has_unlisted_member() {
    if constexpr (DescribedClass<T> && std::is_aggregate_v<T> && std::is_class_v<T> &&
                  !has_accessor_rules<T>) {
        using Listed = decltype(list_own_members<T>());
        constexpr std::size_t declared = mp::mp_size<DeclaredMembersOf<T>>::value;
        constexpr std::size_t skipped = count_skipped_unlisted<T>(Listed{});
        const bool names_inherited = declared != mp::mp_size<Listed>::value || skipped != 0;
        return own_member_count<T> != uncountable &&
               (own_member_count<T> > declared + skipped ||
                !(names_inherited || lists_all_bases<T>(AggregateBases<T>{})));
    } else {
        return false;
    }
}

template <class T, class... Base> consteval bool has_fixed_bases(mp::mp_list<Base...> /*bases*/) {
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

template <class T, class... Base>
consteval Problem members_problem(mp::mp_list<Base...> /*bases*/) {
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
    } else {
        return MembersHaveAddresses<T> ? Problem::none : Problem::member_without_address;
    }
}

} // namespace jsonplug::detail
