#pragma once

#include <jsonplug/error.hpp>

#include <string_view>

namespace jsonplug::detail {

inline constexpr Position first_position{0, 1, 1};

/// Where a text ends that starts at `start`.
Position advance(Position start, std::string_view text) noexcept;

} // namespace jsonplug::detail
