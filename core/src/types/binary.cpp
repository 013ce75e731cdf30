#include "text/utf8.hpp"
#include "text/wording.hpp"

#include <jsonplug/detail/text_functions.hpp>

#include <array>

// Bytes as text: UUIDs, ObjectIds and base64.
namespace jsonplug::detail {
namespace {

constexpr std::string_view uuid_pattern = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
constexpr std::string_view object_id_pattern = "xxxxxxxxxxxxxxxxxxxxxxxx";
constexpr std::string_view base64_alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::uint8_t not_base64 = 0xFF;
constexpr auto base64_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(not_base64);
    for (std::uint8_t i = 0; i < 64; ++i) {
        values[static_cast<unsigned char>(base64_alphabet[i])] = i;
    }
    // The URL-safe alphabet is read too.
    values['-'] = 62;
    values['_'] = 63;
    return values;
}();

std::string_view pattern_of(std::uint32_t meaning) noexcept {
    return meaning == JSONPLUG_FORM_UUID ? uuid_pattern : object_id_pattern;
}

std::string_view without_padding(std::string_view text) noexcept {
    if (text.size() % 4 == 0) {
        text.remove_suffix(text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0);
    }
    return text;
}

} // namespace

void parse_identifier(std::uint32_t meaning, std::string_view text, std::uint8_t* bytes) {
    if (!std::ranges::equal(text, pattern_of(meaning), [](char c, char form) {
            return form == '-' ? c == '-' : hex_value(c) >= 0;
        })) {
        const std::string expected = meaning == JSONPLUG_FORM_UUID
                                         ? "a UUID in the form " + std::string(uuid_pattern)
                                         : "an ObjectId of 24 hexadecimal digits";
        throw ConversionError("expected " + expected + ", found " + described_text(text));
    }
    for (std::size_t at = 0; at < text.size(); at += 2) {
        at += text[at] == '-' ? 1 : 0;
        *bytes++ = static_cast<std::uint8_t>(hex_value(text[at]) * 16 + hex_value(text[at + 1]));
    }
}

std::size_t format_identifier(std::uint32_t meaning, const std::uint8_t* bytes, char* buffer,
                              std::size_t capacity) noexcept {
    const std::string_view pattern = pattern_of(meaning);
    for (std::size_t at = 0; capacity >= pattern.size() && at < pattern.size(); ++bytes) {
        if (pattern[at] == '-') {
            buffer[at++] = '-';
        }
        buffer[at++] = hex_digits[*bytes >> 4U];
        buffer[at++] = hex_digits[*bytes & 0xFU];
    }
    return pattern.size();
}

std::size_t base64_decoded_size(std::string_view text) noexcept {
    return without_padding(text).size() * 3 / 4;
}

void parse_base64(std::string_view text, void* bytes) {
    auto* out = static_cast<unsigned char*>(bytes);
    unsigned bits = 0;
    unsigned count = 0;
    for (const char c : without_padding(text)) {
        const std::uint8_t value = base64_values[static_cast<unsigned char>(c)];
        if (value == not_base64) {
            throw ConversionError("expected base64, found " + in_quotes({&c, 1}) + " in " +
                                  described_text(text));
        }
        bits = bits << 6U | value;
        count += 6;
        if (count >= 8) {
            count -= 8;
            *out++ = static_cast<unsigned char>(bits >> count);
            bits &= (1U << count) - 1;
        }
    }
    if (count == 6 || bits != 0) {
        throw ConversionError("expected base64, found " + described_text(text) +
                              ", which ends inside a byte");
    }
}

std::size_t format_base64(const void* bytes, std::size_t size, char* buffer,
                          std::size_t capacity) noexcept {
    const std::size_t text_size = (size + 2) / 3 * 4;
    const auto* in = static_cast<const unsigned char*>(bytes);
    for (std::size_t at = 0; text_size <= capacity && at < size; at += 3) {
        const std::size_t count = std::min<std::size_t>(3, size - at);
        unsigned group = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            group = group << 8U | (i < count ? in[at + i] : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            *buffer++ = i <= count ? base64_alphabet[(group >> (18 - 6 * i)) & 0x3FU] : '=';
        }
    }
    return text_size;
}

bool parse_identifier(std::uint32_t meaning, std::string_view text, std::uint8_t* bytes,
                      Context& context) {
    return guarded(context, [&] { parse_identifier(meaning, text, bytes); });
}

bool parse_base64(std::string_view text, void* bytes, Context& context) {
    return guarded(context, [&] { parse_base64(text, bytes); });
}

} // namespace jsonplug::detail
