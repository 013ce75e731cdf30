#pragma once

#include <jsonplug/detail/bindings.hpp>
#include <jsonplug/detail/names.hpp>
#include <jsonplug/detail/type_list.hpp>
#include <jsonplug/platform/compiler.hpp>

#include <memory>
#include <type_traits>
#include <utility>

// Takes an aggregate apart, by trying which initialisers it accepts. Boost.PFR does the same, but
// stops at 100 members, at bases and at C arrays, and on clang at a vector of unique_ptr.
namespace jsonplug::detail {

/// An initialiser that fits a member of any type.
struct AnyMember {
    // Never called, but clang wants a body where the member's type has no linkage.
    template <class Member> operator Member() const { extensions::unreachable(); }
};

JSONPLUG_BEGIN_QUIET

/// `jsonplug_base_at` returns a base of T, once a BaseProbe has been converted to it.
template <class T, std::size_t I> struct BasePlace {
    friend auto jsonplug_base_at(BasePlace);
};

template <class T, std::size_t I, class Base> struct BaseNote {
    friend auto jsonplug_base_at(BasePlace<T, I> /*place*/) { return std::type_identity<Base>{}; }
};

template <class T, std::size_t I> struct BaseProbe {
    // The compiler looks at `noexcept` only for the conversion that it has chosen.
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    operator Base() const noexcept(std::is_empty_v<BaseNote<T, I, Base>>) {
        extensions::unreachable();
    }
};

/// A structured binding would be an error at a union without a name. `jsonplug_has_union` gets its
/// body once a UnionProbe has been converted to one.
template <class T> struct UnionPlace {
    friend auto jsonplug_has_union(UnionPlace);
};

template <class T> struct UnionNote {
    friend auto jsonplug_has_union(UnionPlace<T> /*place*/) { return true; }
};

template <class T>
concept UnnamedUnion = std::is_union_v<T> && is_unnamed(type_name<T>);

template <class T> struct UnionProbe {
    template <class Member> operator Member() const noexcept { extensions::unreachable(); }
    template <UnnamedUnion Member>
    operator Member() const
        noexcept(std::is_empty_v<UnionNote<std::conditional_t<true, T, Member>>>) {
        extensions::unreachable();
    }
};

template <class T, std::size_t... I> consteval bool takes(std::index_sequence<I...> /*values*/) {
    return requires { T{(static_cast<void>(I), AnyMember{})...}; };
}

template <class T, std::size_t... I>
consteval bool has_unnamed_union(std::index_sequence<I...> /*values*/) {
    return requires {
        typename std::bool_constant<noexcept(T{(static_cast<void>(I), UnionProbe<T>{})...})>;
        jsonplug_has_union(UnionPlace<T>{});
    };
}

/// In braces each element of a C array takes a value of its own. In parentheses it cannot.
template <class T, std::size_t... I>
consteval bool has_c_array(std::index_sequence<I...> /*values*/) {
    return !requires { T((static_cast<void>(I), AnyMember{})...); };
}

/// Empty braces take a whole member, even a C array.
template <class T, std::size_t... Before, std::size_t... After>
consteval bool takes_braces_between(std::index_sequence<Before...> /*before*/,
                                    std::index_sequence<After...> /*after*/) {
    return requires {
        T{(static_cast<void>(Before), AnyMember{})...,
          {},
          (static_cast<void>(After), AnyMember{})...};
    };
}

template <class T, std::size_t... Before, std::size_t... After>
consteval bool takes_base_between(std::index_sequence<Before...> /*before*/,
                                  std::index_sequence<After...> /*after*/) {
    return requires {
        typename std::bool_constant<noexcept(T{(static_cast<void>(Before), AnyMember{})...,
                                               BaseProbe<T, sizeof...(Before)>{},
                                               (static_cast<void>(After), AnyMember{})...})>;
        jsonplug_base_at(BasePlace<T, sizeof...(Before)>{});
    };
}
JSONPLUG_END_QUIET

template <class T> struct TakesValues {
    template <std::size_t Count>
    static constexpr bool holds = takes<T>(std::make_index_sequence<Count>{});
};

template <class T, std::size_t Before> struct TakesValuesAfterBraces {
    template <std::size_t Count>
    static constexpr bool holds = takes_braces_between<T>(std::make_index_sequence<Before>{},
                                                          std::make_index_sequence<Count>{});
};

/// The test holds for Low and does not for High.
template <class Test, std::size_t Low, std::size_t High> consteval std::size_t last_holding() {
    constexpr std::size_t middle = (Low + High) / 2;
    if constexpr (middle == Low) {
        return Low;
    } else if constexpr (Test::template holds<middle>) {
        return last_holding<Test, middle, High>();
    } else {
        return last_holding<Test, Low, middle>();
    }
}

inline constexpr std::size_t uncountable = SIZE_MAX;
/// With longer C arrays, counting would take the compiler minutes.
inline constexpr std::size_t most_values = 16'384;

/// The most values that T's braces take. It takes too few only if a member has no default.
template <class T, std::size_t Tried = 0> consteval std::size_t count_values() {
    constexpr std::size_t next = Tried == 0 ? 16 : 2 * Tried;
    if constexpr (!TakesValues<T>::template holds<Tried>) {
        if constexpr (Tried < most_members) {
            return count_values<T, Tried + 1>();
        }
    } else if constexpr (!TakesValues<T>::template holds<next>) {
        return last_holding<TakesValues<T>, Tried, next>();
    } else if constexpr (next <= most_values) {
        return count_values<T, next>();
    }
    return uncountable;
}

/// The members that take the values from the one at `First` on.
template <class T, std::size_t Values, std::size_t First = 0>
consteval std::size_t count_across_arrays() {
    using Rest = TakesValuesAfterBraces<T, First>;
    if constexpr (First == Values) {
        return 0;
    } else if constexpr (Rest::template holds<Values - First - 1> || !Rest::template holds<0>) {
        return 1 + count_across_arrays<T, Values, First + 1>();
    } else {
        constexpr std::size_t left = last_holding<Rest, 0, Values - First - 1>();
        return 1 + count_across_arrays<T, Values, Values - left>();
    }
}

template <class T, std::size_t Values, class... Found> consteval auto find_bases() {
    constexpr std::size_t index = sizeof...(Found);
    if constexpr (index >= Values || Values == uncountable) {
        return mp::List<Found...>{};
    } else if constexpr (takes_base_between<T>(std::make_index_sequence<index>{},
                                               std::make_index_sequence<Values - index - 1>{})) {
        using Base = typename decltype(jsonplug_base_at(BasePlace<T, index>{}))::type;
        return find_bases<T, Values, Found..., Base>();
    } else {
        return mp::List<Found...>{};
    }
}

template <class T> inline constexpr std::size_t value_count = count_values<T>();
template <class T> using AggregateBases = decltype(find_bases<T, value_count<T>>());

template <class T> consteval std::size_t count_own_members() {
    constexpr std::size_t values = value_count<T>;
    constexpr std::size_t bases = AggregateBases<T>::size;
    if constexpr (values == uncountable) {
        return uncountable;
    } else if constexpr (has_c_array<T>(std::make_index_sequence<values>{})) {
        return count_across_arrays<T, values>() - bases;
    } else {
        return values - bases;
    }
}

/// Without those of its bases.
template <class T> inline constexpr std::size_t own_member_count = count_own_members<T>();

/// An object that is never constructed. The compiler spells out the address of each of its
/// members, name included.
template <class T> union Unborn {
    constexpr Unborn() : nothing{} {}
    constexpr ~Unborn() {}
    char nothing;
    T value;
};
template <class T> inline constexpr Unborn<T> unborn{};

struct ListAddresses {
    template <class... Member> constexpr auto operator()(Member&... member) const noexcept {
        return std::array<const void*, sizeof...(Member)>{std::addressof(member)...};
    }
};

struct ListTypes {
    template <class... Member> mp::List<Member...> operator()(Member&... /*member*/) const {
        return {};
    }
};

template <class T> constexpr auto member_addresses(const T& object) noexcept {
    return Binding<own_member_count<T>>::apply(object, ListAddresses{});
}

/// Not so for a bit-field, a reference or a member of a packed struct.
template <class T>
concept MembersHaveAddresses =
    requires { typename std::bool_constant<(member_addresses(unborn<T>.value), true)>; };

/// The members of an aggregate whose bases hold no data.
template <class T> struct JSONPLUG_LOCAL Members {
    static constexpr std::size_t count = own_member_count<T>;
    static constexpr auto unborn_addresses = member_addresses(unborn<T>.value);

    using Types = decltype(Binding<count>::apply(std::declval<T&>(), ListTypes{}));

    template <std::size_t I>
    static constexpr std::string_view name = member_name<unborn_addresses[I]>;
};

} // namespace jsonplug::detail
