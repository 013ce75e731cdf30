#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/escapes.hpp>

#include <cstddef>
#include <string_view>

namespace jsonplug::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline std::string_view without_mark(std::string_view text) noexcept {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

/// The offset of the first byte that is not UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text) noexcept;

} // namespace jsonplug::detail
