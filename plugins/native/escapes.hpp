#pragma once

#include "words.hpp"

#include <array>
#include <cstdint>
#include <string_view>

// One escape sequence at a time, in both directions.
namespace jsonplug::native {

inline constexpr std::string_view escape_letters = "\"\\bfnrt";
inline constexpr std::string_view escaped_characters = "\"\\\b\f\n\r\t";

/// What the letter after a backslash stands for, or 0.
inline constexpr auto character_of_letter = [] {
    std::array<char, 256> characters{};
    characters['/'] = '/';
    for (std::size_t i = 0; i < escape_letters.size(); ++i) {
        characters[static_cast<unsigned char>(escape_letters[i])] = escaped_characters[i];
    }
    return characters;
}();

/// Above 0xFFFF unless there are four hexadecimal digits.
inline std::uint32_t code_unit(const char* text) noexcept {
    static constexpr auto values = [] {
        std::array<std::int8_t, 256> table{};
        table.fill(-1);
        for (std::size_t value = 0; value < 16; ++value) {
            table[static_cast<unsigned char>("0123456789abcdef"[value])] =
                table[static_cast<unsigned char>("0123456789ABCDEF"[value])] =
                    static_cast<std::int8_t>(value);
        }
        return table;
    }();
    const auto digit = [&](int i) {
        return static_cast<std::uint32_t>(int{values[static_cast<unsigned char>(text[i])]});
    };
    return digit(0) << 12U | digit(1) << 8U | digit(2) << 4U | digit(3);
}

/// A character as UTF-8 in a word, and the length of the sequence that spelt it: 0 if invalid.
struct Unescaped {
    std::uint32_t bytes = 0;
    std::uint16_t size = 0;
    std::uint16_t consumed = 0;
};

inline Unescaped encode(std::uint32_t code, std::uint16_t consumed) noexcept {
    const auto trailing = [&](unsigned shift) { return 0x80U | (code >> shift & 0x3FU); };
    if (code < 0x80) {
        return {code, 1, consumed};
    }
    if (code < 0x800) {
        return {0xC0U | code >> 6U | trailing(0) << 8U, 2, consumed};
    }
    if (code < 0x10000) {
        return {0xE0U | code >> 12U | trailing(6) << 8U | trailing(0) << 16U, 3, consumed};
    }
    return {0xF0U | code >> 18U | trailing(12) << 8U | trailing(6) << 16U | trailing(0) << 24U, 4,
            consumed};
}

/// `text` is at a backslash, and twelve bytes can be read there.
[[gnu::always_inline]] inline Unescaped unescape(const char* text) noexcept {
    if (text[1] != 'u') {
        const char character = character_of_letter[static_cast<unsigned char>(text[1])];
        return character != 0 ? Unescaped{static_cast<unsigned char>(character), 1, 2}
                              : Unescaped{};
    }
    const std::uint32_t first = code_unit(text + 2);
    if (first - 0xD800 >= 0x800) {
        return first <= 0xFFFF ? encode(first, 6) : Unescaped{};
    }
    const std::uint32_t second = code_unit(text + 8);
    if (first >= 0xDC00 || text[6] != '\\' || text[7] != 'u' || second - 0xDC00 >= 0x400) {
        return {};
    }
    return encode(0x10000 + ((first - 0xD800) << 10U) + (second - 0xDC00), 12);
}

/// For each character that needs one, its escape sequence, with the length in the last byte.
inline constexpr auto escape_sequences = [] {
    constexpr std::string_view hex = "0123456789abcdef";
    std::array<std::array<char, 8>, '\\' + 1> sequences{};
    for (std::size_t code = 0; code < 0x20; ++code) {
        sequences[code] = {'\\', 'u', '0', '0', hex[code / 16], hex[code % 16], 0, 6};
    }
    for (std::size_t i = 0; i < escape_letters.size(); ++i) {
        sequences[static_cast<unsigned char>(escaped_characters[i])] = {
            '\\', escape_letters[i], 0, 0, 0, 0, 0, 2};
    }
    return sequences;
}();

/// Uses eight bytes at `out`.
[[gnu::always_inline]] inline char* write_escape(char* out, char character) noexcept {
    const std::uint64_t sequence =
        load_word(escape_sequences[static_cast<unsigned char>(character)].data());
    store_word(out, sequence);
    return out + (sequence >> 56U);
}

} // namespace jsonplug::native
