#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace jsonplug::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline bool is_continuation(char c) noexcept {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

/// The size of the character that the non-empty `text` starts with, or 0 if it is not UTF-8.
inline std::size_t character_size(std::string_view text) noexcept {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < size) {
        return 0;
    }
    // The second byte's range rules out overlong forms, surrogates and what is past U+10FFFF.
    const auto second = static_cast<unsigned char>(text[1]);
    const int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    const bool valid = second >= low && second <= high && (size < 3 || is_continuation(text[2])) &&
                       (size < 4 || is_continuation(text[3]));
    return valid ? size : 0;
}

/// The offset of the first byte that is not UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text) noexcept;

void append_utf8(std::string& text, char32_t code_point);

inline bool is_high_surrogate(char32_t unit) noexcept {
    return unit >= 0xD800 && unit <= 0xDBFF;
}

inline bool is_low_surrogate(char32_t unit) noexcept {
    return unit >= 0xDC00 && unit <= 0xDFFF;
}

inline char32_t join_surrogates(char32_t high, char32_t low) noexcept {
    return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

/// The value of a hexadecimal digit, or -1.
inline int hex_value(char c) noexcept {
    const char lower = static_cast<char>(c | 0x20);
    return c >= '0' && c <= '9' ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

inline constexpr std::string_view hex_digits = "0123456789abcdef";

} // namespace jsonplug::detail
