#pragma once

#include <cstddef>
#include <string_view>

namespace jsonplug::toml_format {

/// A little more than the highest `max_depth`.
inline constexpr std::size_t deepest_nesting = 1030;

/// toml++ recurses for each part of a key, and has no limit for that. This throws TextFault where
/// keys and brackets together nest deeper than any limit allows.
void check_nesting(std::string_view text);

} // namespace jsonplug::toml_format
