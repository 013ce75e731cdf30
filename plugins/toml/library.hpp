#pragma once

#include "nesting.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace jsonplug_tomlplusplus {
inline namespace v3 {
namespace impl {

/// The parser looks for a table in lists of all that it has made, from their start. That makes a
/// long array of nested tables quadratic. This overload also looks from the end, where the latest
/// are, and moves an old table that is still in use towards the start.
template <typename Iterator, typename T>
    requires std::random_access_iterator<Iterator>
auto find(Iterator start, Iterator end, const T& needle) noexcept -> decltype(&(*start)) {
    // The order of a shorter list may matter: one is the stack of open inline tables.
    constexpr auto far = static_cast<std::ptrdiff_t>(jsonplug::toml_format::deepest_nesting) + 2;
    for (std::ptrdiff_t step = 0; 2 * step < end - start; ++step) {
        for (const Iterator at : {start + step, end - 1 - step}) {
            if (*at == needle) {
                const Iterator nearer = step > far ? start + step / 2 : at;
                std::iter_swap(at, nearer);
                return &*nearer;
            }
        }
    }
    return nullptr;
}

} // namespace impl
} // namespace v3
} // namespace jsonplug_tomlplusplus

#define TOML_MAX_NESTED_VALUES (::jsonplug::toml_format::deepest_nesting + 1)
#define TOML_ENABLE_FORMATTERS 0
// With these settings it must not meet another copy where the plugin is linked into a program.
#define toml jsonplug_tomlplusplus // NOLINT(readability-identifier-naming)
#include <mended_toml.hpp>
#undef toml

namespace jsonplug::toml_format {
namespace toml = jsonplug_tomlplusplus;
}
