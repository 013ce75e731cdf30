#include "text/codec.hpp"

#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/codec/utf8.hpp>
#include <jsonplug/detail/string_functions.hpp>

// Between UTF-8 and the strings that hold UTF-16 or UTF-32.
namespace jsonplug::detail {

std::size_t widen_text(std::string_view text, void* units, std::size_t unit_size) noexcept {
    std::size_t count = 0;
    const auto put = [&](char32_t unit) {
        if (units != nullptr) {
            store_bits(unit_size, static_cast<char*>(units) + count * unit_size, unit);
        }
        ++count;
    };
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const auto ones = static_cast<unsigned>(std::countl_one(lead));
        const std::string_view character = text.substr(0, std::max(ones, 1U));
        char32_t code = lead & (0x7FU >> ones);
        for (const char c : character.substr(1)) {
            code = code << 6U | (static_cast<unsigned char>(c) & 0x3FU);
        }
        if (unit_size == 2 && code > 0xFFFF) {
            put(0xD800 + ((code - 0x10000) >> 10U));
            code = 0xDC00 + (code & 0x3FFU);
        }
        put(code);
        text.remove_prefix(character.size());
    }
    return count;
}

std::size_t narrow_text(const void* units, std::size_t count, std::size_t unit_size, char* buffer,
                        std::size_t capacity) noexcept {
    const auto unit_at = [&](std::size_t index) {
        return static_cast<char32_t>(
            index < count
                ? load_bits(unit_size, static_cast<const char*>(units) + index * unit_size)
                : 0);
    };
    std::size_t size = 0;
    for (std::size_t index = 0; index < count; ++index) {
        char32_t code = unit_at(index);
        if (unit_size == 2 && is_high_surrogate(code) && is_low_surrogate(unit_at(index + 1))) {
            code = join_surrogates(code, unit_at(++index));
        }
        const bool is_character = code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
        const auto [bytes, length] = is_character ? encode_utf8(code) : Utf8Character{0xFF, 1};
        for (std::size_t place = 0; place < length; ++place, ++size) {
            if (size < capacity) {
                buffer[size] = static_cast<char>(bytes >> (8 * place));
            }
        }
    }
    return size;
}

} // namespace jsonplug::detail
