#pragma once

#include <jsonplug/codec/text.h>

#include <algorithm>
#include <cstdint>
#include <string_view>

// UTF-8, one character at a time.
namespace jsonplug::codec {

inline bool is_continuation(char c) noexcept {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

/// The size of the character that the non-empty `text` starts with, or 0 if it is not UTF-8.
inline std::size_t character_size(std::string_view text) noexcept {
    return static_cast<unsigned char>(text[0]) < 0x80
               ? 1
               : jsonplug_wide_character_size(text.data(), text.size());
}

/// The number of characters in valid UTF-8.
inline std::size_t count_characters(std::string_view text) noexcept {
    return text.size() -
           static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation));
}

inline bool is_high_surrogate(char32_t unit) noexcept {
    return unit >= 0xD800 && unit <= 0xDBFF;
}

inline bool is_low_surrogate(char32_t unit) noexcept {
    return unit >= 0xDC00 && unit <= 0xDFFF;
}

inline char32_t join_surrogates(char32_t high, char32_t low) noexcept {
    return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

/// A character as UTF-8 in a word, with its first byte lowest.
struct Utf8Character {
    std::uint32_t bytes = 0;
    std::uint16_t size = 0;
};

inline Utf8Character encode_utf8(char32_t code) noexcept {
    const auto trailing = [&](unsigned shift) { return 0x80U | (code >> shift & 0x3FU); };
    if (code < 0x80) {
        return {code, 1};
    }
    if (code < 0x800) {
        return {0xC0U | code >> 6U | trailing(0) << 8U, 2};
    }
    if (code < 0x10000) {
        return {0xE0U | code >> 12U | trailing(6) << 8U | trailing(0) << 16U, 3};
    }
    return {0xF0U | code >> 18U | trailing(12) << 8U | trailing(6) << 16U | trailing(0) << 24U, 4};
}

} // namespace jsonplug::codec
