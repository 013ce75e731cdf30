#pragma once

#include <cstdint>

namespace jsonplug::bson {

/// Bytes of the old subtypes 2 and 3 have this plus their subtype as their mark.
inline constexpr std::uint8_t first_mark = 0x20;

} // namespace jsonplug::bson
