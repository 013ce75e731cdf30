#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/escapes.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace jsonplug::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline std::string_view without_mark(std::string_view text) noexcept {
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

/// The offset of the first byte that is not UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text) noexcept;

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// For a text that starts with invalid UTF-8: the bytes that one U+FFFD stands for. As Unicode
/// recommends, that is all that could begin a character, or else one byte.
std::size_t invalid_size(std::string_view text) noexcept;

/// Appends the text with U+FFFD for all that is invalid.
void append_repaired(std::string& out, std::string_view text);

} // namespace jsonplug::detail
