#pragma once

#include <jsonplug/detail/members.hpp>

#include <variant>

// std::is_copy_constructible also holds for a vector<unique_ptr<T>>, whose copy does not compile.
namespace jsonplug::detail {

/// True only if the parts of the type show that it can be copied. `Outer` are being looked at.
template <class T, class... Outer> consteval bool is_surely_copyable();

template <class... Outer, template <class...> class List, class... Part>
consteval bool are_surely_copyable(std::type_identity<List<Part...>> /*parts*/) {
    return (is_surely_copyable<std::remove_cv_t<std::remove_all_extents_t<Part>>, Outer...>() &&
            ...);
}

template <class T, class... Outer> consteval bool is_surely_copyable() {
    if constexpr (!std::is_copy_constructible_v<T> || std::is_trivially_copy_constructible_v<T> ||
                  (std::is_same_v<T, Outer> || ...) ||
                  requires(const T& pointer) { pointer.use_count(); }) {
        return std::is_copy_constructible_v<T>;
    } else if constexpr (
        requires { std::variant_size<T>::value; } || requires { typename T::first_type; }) {
        return are_surely_copyable<T, Outer...>(std::type_identity<T>{});
    } else if constexpr (requires { typename T::value_type; }) {
        return is_surely_copyable<std::remove_cv_t<typename T::value_type>, T, Outer...>();
    } else if constexpr (UndescribedAggregate<T>) {
        // A struct that has a converter may be one that cannot be taken apart.
        if constexpr (BasesOf<T>::size == 0 && members_problem<T>(BasesOf<T>{}) == Problem::none) {
            return are_surely_copyable<T, Outer...>(
                std::type_identity<typename Members<T>::Types>{});
        } else {
            return false;
        }
    } else {
        return false;
    }
}

} // namespace jsonplug::detail
