#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What RFC 8785 asks beyond compact text.
namespace jsonplug::detail {

/// Up to here, a double holds every integer.
inline constexpr std::int64_t largest_canonical_integer = std::int64_t{1} << 53U;

/// A finite number as JavaScript prints it.
std::string canonical_number(double value);

/// Orders UTF-8 texts by their UTF-16 code units.
bool precedes_in_utf16(std::string_view a, std::string_view b) noexcept;

} // namespace jsonplug::detail
