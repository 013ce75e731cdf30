#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// On Windows, a path that is made from plain characters does not take them for UTF-8.
inline std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

} // namespace jsonplug::detail
