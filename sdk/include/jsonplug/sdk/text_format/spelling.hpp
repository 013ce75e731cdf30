#pragma once

#include <jsonplug/codec/item.hpp>
#include <jsonplug/codec/numbers.hpp>

#include <string>

// What text formats write as JSON does.
namespace jsonplug::sdk::text_format {

/// Null, a boolean or a finite number.
inline std::string spelling_of(const codec::Item& item) {
    char digits[codec::longest_number];
    switch (item.kind) {
    case JSONPLUG_ITEM_NULL:
        return "null";
    case JSONPLUG_ITEM_BOOLEAN:
        return item.number != 0 ? "true" : "false";
    case JSONPLUG_ITEM_INTEGER:
        return std::string(codec::KeyDigits().of(item));
    case JSONPLUG_ITEM_FLOAT:
        return {digits, codec::format_real(static_cast<float>(item.real), digits)};
    case JSONPLUG_ITEM_DOUBLE:
        return {digits, codec::format_real(item.real, digits)};
    default:
        return std::string(item.view());
    }
}

/// The code of the character at the start of the text, if that cannot be seen or ends a line for
/// some programs. Else -1.
inline int unprintable_code(std::string_view text) noexcept {
    const auto byte = [&](std::size_t at) { return int{static_cast<unsigned char>(text[at])}; };
    const int code = byte(0) < 0x80    ? byte(0)
                     : byte(0) == 0xC2 ? byte(1)
                     : byte(0) == 0xE2 || byte(0) == 0xEF
                         ? (byte(0) & 0x0F) << 12 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F)
                         : ' ';
    const bool is_unprintable = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 ||
                                code == 0x2029 || code == 0xFEFF || code >= 0xFFFE;
    return is_unprintable ? code : -1;
}

/// Whether the text has no such character but those that are `allowed`.
inline bool is_printable(std::string_view text, std::string_view allowed = {}) noexcept {
    for (; !text.empty(); text.remove_prefix(1)) {
        if (unprintable_code(text) >= 0 && allowed.find(text[0]) == std::string_view::npos) {
            return false;
        }
    }
    return true;
}

/// Appends a text in double quotes, with the escapes of JSON.
inline void append_quoted(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const int code = unprintable_code(text);
        if (const std::size_t at = std::string_view("\"\\\n\r\t").find(text[0]);
            at != std::string_view::npos) {
            out.append(1, '\\') += "\"\\nrt"[at];
        } else if (code >= 0) {
            out += "\\u";
            for (const int shift : {12, 8, 4, 0}) {
                out += "0123456789ABCDEF"[code >> shift & 15];
            }
        } else {
            out += text[0];
        }
        text.remove_prefix(code < 0x80 ? 1 : code < 0x800 ? 2 : 3);
    }
    out += '"';
}

/// Whether a text can stand between single quotes as it is.
inline bool fits_single_quotes(std::string_view text) noexcept {
    return text.find('\'') == std::string_view::npos && is_printable(text);
}

/// As `append_quoted`, but in single quotes where those spare an escape.
inline void append_in_best_quotes(std::string& out, std::string_view text) {
    if (text.find_first_of("\"\\") != std::string_view::npos && fits_single_quotes(text)) {
        out.append("'").append(text).append("'");
    } else {
        append_quoted(out, text);
    }
}

} // namespace jsonplug::sdk::text_format
