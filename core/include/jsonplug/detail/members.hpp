#pragma once

#include <jsonplug/detail/names.hpp>
#include <jsonplug/rules.hpp>

#include <boost/describe.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>

#include <memory>
#include <type_traits>

// The members and rules of a class: from Boost.Describe if it is described, else from Boost.PFR.
namespace jsonplug::detail {

template <class T>
concept DescribedClass = boost::describe::has_describe_members<T>::value;

template <class T> struct AnyBaseOf {
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    operator Base() const {
        __builtin_unreachable();
    }
};

struct AnyMember {
    // Never called, but clang wants a body where the member's type has no linkage.
    template <class Member> operator Member() const { __builtin_unreachable(); }
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wconversion"
template <class T>
concept AggregateWithBase = requires { T{AnyBaseOf<T>{}}; };

template <class T, class... Values>
concept TakesExactly = !requires { T{Values{}..., AnyMember{}}; } && requires { T{Values{}...}; };

// Boost.PFR's own count copies each member, which does not compile for a vector of unique_ptr.
template <class T, class... Counted> consteval std::size_t count_members() {
    if constexpr (!TakesExactly<T, Counted...>) {
        static_assert(sizeof...(Counted) < 100, "jsonplug: a struct may have 100 members at most");
        return count_members<T, Counted..., AnyMember>();
    } else {
        return sizeof...(Counted);
    }
}

/// In braces each element of a C array counts as a member. In parentheses it does not.
template <class T, std::size_t... I>
consteval bool has_c_array(std::index_sequence<I...> /*members*/) {
#ifdef __cpp_aggregate_paren_init
    return !requires { T((static_cast<void>(I), AnyMember{})...); };
#else
    return false;
#endif
}
#pragma GCC diagnostic pop

/// An object that is never constructed. The compiler spells out the address of each of its
/// members, name included.
template <class T> union Unborn {
    constexpr Unborn() : nothing{} {}
    constexpr ~Unborn() {}
    char nothing;
    T value;
};
template <class T> inline constexpr Unborn<T> unborn{};

namespace sequence = boost::pfr::detail::sequence_tuple;

template <class T> struct Members {
    static constexpr std::size_t count = count_members<T>();

    using Count = std::integral_constant<std::size_t, count>;

    static auto tie(T& object) noexcept {
        return boost::pfr::detail::tie_as_tuple(object, Count{});
    }

    // Unlike `get`, `get_impl` is shared between structs, and so is compiled less often.
    template <std::size_t I> static auto& get(T& object) noexcept {
        return sequence::get_impl<I>(tie(object));
    }

    static constexpr auto unborn_members =
        boost::pfr::detail::tie_as_tuple(unborn<T>.value, Count{});

    template <std::size_t I>
    static constexpr std::string_view name =
        member_name<std::addressof(sequence::get_impl<I>(unborn_members))>;
};

template <DescribedClass T> struct Members<T> {
    using List = boost::describe::describe_members<T, boost::describe::mod_any_access |
                                                          boost::describe::mod_inherited>;
    static constexpr std::size_t count = boost::mp11::mp_size<List>::value;

    template <std::size_t I> static auto& get(T& object) noexcept {
        return object.*boost::mp11::mp_at_c<List, I>::pointer;
    }

    template <std::size_t I>
    static constexpr std::string_view name = boost::mp11::mp_at_c<List, I>::name;
};

template <class T, std::size_t I>
using MemberType =
    std::remove_reference_t<decltype(Members<T>::template get<I>(std::declval<T&>()))>;

template <class T> constexpr auto own_rules() {
    if constexpr (requires { jsonplug_rules(For<T>{}); }) {
        return jsonplug_rules(For<T>{});
    } else if constexpr (requires { T::jsonplug_rules(For<T>{}); }) {
        return T::jsonplug_rules(For<T>{});
    } else {
        return Rules<>{};
    }
}

/// A class's own rules, then those of its bases.
template <class T> constexpr auto gather_rules() {
    if constexpr (DescribedClass<T>) {
        return []<template <class...> class List, class... Base>(List<Base...>) {
            return (own_rules<T>() + ... + gather_rules<typename Base::type>());
        }(boost::describe::describe_bases<T, boost::describe::mod_any_access>{});
    } else {
        return own_rules<T>();
    }
}

template <class T> inline constexpr auto rule_list = gather_rules<T>();
template <class T> inline constexpr RuleSet rules_of{rule_list<T>.items};

} // namespace jsonplug::detail
