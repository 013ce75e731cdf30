#include "json/strings.hpp"

#include "text/byte_block.hpp"
#include "text/utf8.hpp"

#include <bit>

namespace jsonplug::detail {
namespace {

using Defect = StringScan::Flaw;

/// What is wrong with the `\uXXXX` that the text starts with.
Defect flaw_of_unit(std::string_view text) {
    for (std::size_t at = 2; at < 6; ++at) {
        if (at >= text.size() || hex_value(text[at]) < 0) {
            return at >= text.size() ? Defect::unterminated : Defect::bad_escape;
        }
    }
    return Defect::none;
}

/// Why `unescape` refused the escape that the text starts with.
Defect flaw_of_escape(std::string_view text) {
    if (text.size() > 1 && text[1] != 'u') {
        return Defect::bad_escape;
    }
    Defect flaw = flaw_of_unit(text);
    if (flaw == Defect::none && is_high_surrogate(code_unit(text.data() + 2)) &&
        std::string_view("\\u").starts_with(text.substr(6, 2))) {
        flaw = flaw_of_unit(text.substr(6));
    }
    return flaw == Defect::none ? Defect::lone_surrogate : flaw;
}

/// Appends the character of the escape at `at`, and moves past it.
Defect append_escaped(std::string_view text, std::size_t& at, std::string& out) {
    const std::string_view rest = text.substr(at);
    std::array<char, longest_escape> padded{};
    const bool is_near_end = rest.size() < padded.size();
    if (is_near_end) {
        rest.copy(padded.data(), padded.size());
    }
    auto [bytes, size, consumed] = unescape(is_near_end ? padded.data() : rest.data());
    for (; size != 0; --size, bytes >>= 8U) {
        out += static_cast<char>(bytes);
    }
    at += consumed;
    return consumed != 0 ? Defect::none : flaw_of_escape(rest);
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
            return {Defect::none, at + 1, escaped ? scratch.append(last_run) : last_run};
        }
        if (c == '\\') {
            if (!escaped) {
                scratch.clear();
                escaped = true;
            }
            scratch.append(text.substr(run, at - run));
            const std::size_t escape = at;
            if (const Defect flaw = append_escaped(text, at, scratch); flaw != Defect::none) {
                return {flaw, flaw == Defect::unterminated ? text.size() : escape};
            }
            run = at;
        } else if (static_cast<unsigned char>(c) < 0x20) {
            return {Defect::control_character, at};
        } else if (const std::size_t size = character_size(text.substr(at)); size == 1) {
            at = skip_plain_blocks(text, at + 1);
        } else if (size > 1) {
            at += size;
        } else if (is_cut_character(text.substr(at))) {
            break;
        } else {
            return {Defect::bad_utf8, at};
        }
    }
    return {Defect::unterminated, text.size()};
}

} // namespace jsonplug::detail
