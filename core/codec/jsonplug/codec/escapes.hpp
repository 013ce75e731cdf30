#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/utf8.hpp>

#include <array>
#include <cstring>
#include <string>

// JSON's escape sequences, one at a time, in both directions.
namespace jsonplug::codec {

inline constexpr std::string_view hex_digits = "0123456789abcdef";
inline constexpr std::string_view escape_letters = "\"\\bfnrt";
inline constexpr std::string_view escaped_characters = "\"\\\b\f\n\r\t";

/// The value of a hexadecimal digit, or -1.
inline int hex_value(char c) noexcept {
    static constexpr auto values = [] {
        std::array<std::int8_t, 256> table{};
        table.fill(-1);
        for (std::size_t value = 0; value < 16; ++value) {
            table[static_cast<unsigned char>(hex_digits[value])] =
                table[static_cast<unsigned char>("0123456789ABCDEF"[value])] =
                    static_cast<std::int8_t>(value);
        }
        return table;
    }();
    return values[static_cast<unsigned char>(c)];
}

/// Above 0xFFFF unless there are four hexadecimal digits.
inline char32_t code_unit(const char* text) noexcept {
    const auto digit = [&](int i) { return static_cast<char32_t>(hex_value(text[i])); };
    return digit(0) << 12U | digit(1) << 8U | digit(2) << 4U | digit(3);
}

/// What the letter after a backslash stands for, or 0.
inline constexpr auto character_of_letter = [] {
    std::array<char, 256> characters{};
    characters['/'] = '/';
    for (std::size_t i = 0; i < escape_letters.size(); ++i) {
        characters[static_cast<unsigned char>(escape_letters[i])] = escaped_characters[i];
    }
    return characters;
}();

/// A character as in Utf8Character, and the length of the sequence that spelt it: 0 if invalid.
struct Unescaped {
    std::uint32_t bytes = 0;
    std::uint16_t size = 0;
    std::uint16_t consumed = 0;

    static Unescaped of(char32_t code, std::uint16_t consumed) noexcept {
        const auto [bytes, size] = encode_utf8(code);
        return {bytes, size, consumed};
    }
};

/// A pair of surrogates.
inline constexpr std::size_t longest_escape = 12;

/// `text` is at a backslash, and `longest_escape` bytes can be read there.
JSONPLUG_ALWAYS_INLINE inline Unescaped unescape(const char* text) noexcept {
    if (text[1] != 'u') {
        const char character = character_of_letter[static_cast<unsigned char>(text[1])];
        return character != 0 ? Unescaped{static_cast<unsigned char>(character), 1, 2}
                              : Unescaped{};
    }
    const char32_t first = code_unit(text + 2);
    if (!is_high_surrogate(first) && !is_low_surrogate(first)) {
        return first <= 0xFFFF ? Unescaped::of(first, 6) : Unescaped{};
    }
    const char32_t second = code_unit(text + 8);
    if (is_low_surrogate(first) || text[6] != '\\' || text[7] != 'u' || !is_low_surrogate(second)) {
        return {};
    }
    return Unescaped::of(join_surrogates(first, second), longest_escape);
}

constexpr bool needs_escape(char c) noexcept {
    return c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20;
}

/// It is stored as one word, whatever its size.
struct EscapeSequence {
    std::array<char, 7> text;
    std::uint8_t size;
};

/// By the character, for those that need one.
inline constexpr auto escape_sequences = [] {
    std::array<EscapeSequence, '\\' + 1> sequences{};
    for (std::size_t code = 0; code < 0x20; ++code) {
        sequences[code] = {{'\\', 'u', '0', '0', hex_digits[code / 16], hex_digits[code % 16]}, 6};
    }
    for (std::size_t i = 0; i < escape_letters.size(); ++i) {
        sequences[static_cast<unsigned char>(escaped_characters[i])] = {{'\\', escape_letters[i]},
                                                                        2};
    }
    return sequences;
}();

/// For a character that needs it. Uses eight bytes at `out`.
JSONPLUG_ALWAYS_INLINE inline char* write_escape(char* out, char character) noexcept {
    const EscapeSequence& sequence = escape_sequences[static_cast<unsigned char>(character)];
    const std::size_t size = sequence.size;
    std::memcpy(out, &sequence, sizeof sequence);
    return out + size;
}

/// Valid UTF-8 as a JSON string. It is for text that is spelt once and kept.
inline std::string json_string(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        char sequence[sizeof(EscapeSequence)] = {c};
        result.append(sequence, needs_escape(c) ? write_escape(sequence, c) : sequence + 1);
    }
    return result += '"';
}

} // namespace jsonplug::codec
