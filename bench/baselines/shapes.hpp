#pragma once

#include "workloads/generated_types.hpp"

#include <jsonplug/detail/members.hpp>

#include <boost/pfr/core.hpp>

#include <map>
#include <string_view>
#include <utility>

// What the baselines know about a type, all at compile time.
namespace jsonplug::bench {

template <class T, template <class...> class Template> inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T> inline constexpr bool is_array = false;
template <class T, std::size_t Size> inline constexpr bool is_array<std::array<T, Size>> = true;

/// Calls `test` with each index below Count as a constant, until it returns true.
template <std::size_t Count, class Test> constexpr bool any_index(Test test) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return (test(std::integral_constant<std::size_t, Index>()) || ...);
    }(std::make_index_sequence<Count>());
}

template <class T> inline constexpr std::size_t field_count = boost::pfr::tuple_size_v<T>;

template <class T, std::size_t Index>
inline constexpr std::string_view key_of = detail::Members<T>::template name<Index>;

/// One bit for each field that is not optional.
template <class T>
inline constexpr std::uint32_t required_fields = []<std::size_t... Index>(
                                                     std::index_sequence<Index...>) {
    return ((is_a<boost::pfr::tuple_element_t<Index, T>, std::optional> ? 0U : 1U << Index) | ...);
}(std::make_index_sequence<field_count<T>>());

} // namespace jsonplug::bench
