#include "json/strings.hpp"

#include "text/byte_block.hpp"
#include "text/utf8.hpp"

#include <bit>

namespace jsonplug::detail {
namespace {

using Flaw = StringScan::Flaw;

/// Reads the `\uXXXX` at `at`, and moves past it.
Flaw read_unit(std::string_view text, std::size_t& at, char32_t& unit) {
    unit = 0;
    for (std::size_t i = at + 2; i < at + 6; ++i) {
        if (i >= text.size()) {
            return Flaw::unterminated;
        }
        if (hex_value(text[i]) < 0) {
            return Flaw::bad_escape;
        }
        unit = unit * 16 + static_cast<char32_t>(hex_value(text[i]));
    }
    at += 6;
    return Flaw::none;
}

/// Appends the character of the escape at `at`, and moves past it.
Flaw unescape(std::string_view text, std::size_t& at, std::string& out) {
    if (at + 1 == text.size()) {
        return Flaw::unterminated;
    }
    if (text[at + 1] != 'u') {
        const std::size_t known = std::string_view("\"\\/bfnrt").find(text[at + 1]);
        if (known == std::string_view::npos) {
            return Flaw::bad_escape;
        }
        out += "\"\\/\b\f\n\r\t"[known];
        at += 2;
        return Flaw::none;
    }
    char32_t unit = 0;
    if (const Flaw flaw = read_unit(text, at, unit); flaw != Flaw::none) {
        return flaw;
    }
    if (is_high_surrogate(unit)) {
        char32_t low = 0;
        if (!std::string_view("\\u").starts_with(text.substr(at, 2))) {
            return Flaw::lone_surrogate;
        }
        if (const Flaw flaw = read_unit(text, at, low); flaw != Flaw::none) {
            return flaw;
        }
        if (!is_low_surrogate(low)) {
            return Flaw::lone_surrogate;
        }
        unit = join_surrogates(unit, low);
    } else if (is_low_surrogate(unit)) {
        return Flaw::lone_surrogate;
    }
    append_utf8(out, unit);
    return Flaw::none;
}

std::size_t skip_plain_blocks(std::string_view text, std::size_t at) {
    for (; text.size() - at >= ByteBlock::size; at += ByteBlock::size) {
        const ByteBlock block(text.data() + at);
        if (const std::uint32_t special = block.needing_escape() | block.non_ascii();
            special != 0) {
            return at + static_cast<std::size_t>(std::countr_zero(special));
        }
    }
    return at;
}

/// A character that is right as far as the text goes means that the text was cut off.
bool is_cut_character(std::string_view rest) {
    return rest.size() < 4 && (character_size(std::string(rest) + "\x80\x80\x80") > rest.size() ||
                               character_size(std::string(rest) + "\xA0\x80\x80") > rest.size());
}

} // namespace

StringScan scan_string(std::string_view text, std::size_t start, std::string& scratch) {
    bool escaped = false;
    std::size_t run = start + 1;
    for (std::size_t at = skip_plain_blocks(text, run); at < text.size();) {
        const char c = text[at];
        if (c == '"') {
            const std::string_view last_run = text.substr(run, at - run);
            return {Flaw::none, at + 1, escaped ? scratch.append(last_run) : last_run};
        }
        if (c == '\\') {
            if (!escaped) {
                scratch.clear();
                escaped = true;
            }
            scratch.append(text.substr(run, at - run));
            const std::size_t escape = at;
            if (const Flaw flaw = unescape(text, at, scratch); flaw != Flaw::none) {
                return {flaw, flaw == Flaw::unterminated ? text.size() : escape};
            }
            run = at;
        } else if (static_cast<unsigned char>(c) < 0x20) {
            return {Flaw::control_character, at};
        } else if (const std::size_t size = character_size(text.substr(at)); size == 1) {
            at = skip_plain_blocks(text, at + 1);
        } else if (size > 1) {
            at += size;
        } else if (is_cut_character(text.substr(at))) {
            break;
        } else {
            return {Flaw::bad_utf8, at};
        }
    }
    return {Flaw::unterminated, text.size()};
}

} // namespace jsonplug::detail
