#include "json/syntax_errors.hpp"

#include "text/numbers.hpp"
#include "text/utf8.hpp"
#include "text/wording.hpp"
#include "json/strings.hpp"

#include <jsonplug/detail/names.hpp>

#include <algorithm>
#include <array>

namespace jsonplug::detail {
namespace {

using namespace std::string_view_literals;

/// `previous` is the last character before the fault that is no white space.
Expected expected_after(char previous, Flaw flaw) {
    switch (flaw) {
    case Flaw::bad_value:
        return previous == '['   ? Expected::first_element
               : previous == ',' ? Expected::next_element
               : previous == '"' ? Expected::colon
                                 : Expected::value;
    case Flaw::bad_key:
        return previous == '{' ? Expected::first_key : Expected::next_key;
    case Flaw::bad_array_end:
        return Expected::comma_or_bracket;
    case Flaw::bad_object_end:
        return Expected::comma_or_brace;
    default:
        return Expected::end_of_input;
    }
}

std::string_view wanted(Expected expected) {
    switch (expected) {
    case Expected::first_element:
        return "a value or ']'";
    case Expected::comma_or_bracket:
        return "',' or ']'";
    case Expected::first_key:
        return "a key in double quotes or '}'";
    case Expected::next_key:
        return "a key in double quotes";
    case Expected::colon:
        return "':'";
    case Expected::comma_or_brace:
        return "',' or '}'";
    case Expected::end_of_input:
        return "the end of the input";
    default:
        return "a value";
    }
}

Mistake cut_off(std::string_view text, std::string_view missing) {
    return {ErrorCode::syntax,
            "expected " + std::string(missing) +
                ", found the end of the input; the document is cut off",
            text.size()};
}

Mistake not_utf8(std::string_view text, std::size_t at) {
    return {ErrorCode::invalid_encoding,
            "expected UTF-8, found the byte " + visible(text.substr(at, 1)) +
                "; if the text is Latin-1 or Windows-1252, convert it to UTF-8",
            at};
}

/// A byte order mark, or a NUL in every other place from the start.
bool looks_like_utf16(std::string_view text) {
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
           (text.size() >= 2 && (text[0] == '\0') != (text[1] == '\0') &&
            (text.size() < 4 ? text.size() == 2 : text[text[0] == '\0' ? 2 : 3] == '\0'));
}

Mistake utf16(std::size_t at) {
    return {
        ErrorCode::invalid_encoding,
        "expected UTF-8, found UTF-16; convert it, or read a file or a stream, which may be UTF-16 "
        "with a byte order mark",
        at};
}

struct NearMiss {
    std::string_view start;
    std::string_view found;
};

constexpr std::string_view comment =
    "a comment, which JSON does not have; the option allow_comments accepts it";
constexpr std::string_view curly_quote = "a curly quote; JSON needs straight double quotes";
constexpr std::string_view infinity =
    "Infinity, which JSON does not have; write null or a string, or set the option non_finite";

constexpr std::array near_misses{
    NearMiss{"//", comment},
    NearMiss{"/*", comment},
    NearMiss{"#", "a comment with '#'; even the option allow_comments accepts only // and /* */"},
    NearMiss{"'", "a single quote; JSON needs double quotes"},
    NearMiss{"\u201C", curly_quote},
    NearMiss{"\u201D", curly_quote},
    NearMiss{"\u201E", curly_quote},
    NearMiss{"\u2018", curly_quote},
    NearMiss{"\u2019", curly_quote},
    NearMiss{"\u00A0", "a no-break space; JSON needs a plain one"},
    NearMiss{byte_order_mark, "a byte order mark, which may only stand at the very start"},
    NearMiss{"NaN",
             "NaN, which JSON does not have; write null or a string, or set the option non_finite"},
    NearMiss{"Infinity", infinity},
    NearMiss{"-Infinity", infinity},
    NearMiss{"```", "a Markdown code fence; remove the lines with ```"},
};

/// The word or the character that `rest` starts with.
std::string_view first_word(std::string_view rest) {
    const auto end = std::find_if(rest.begin(), rest.end(), [](char c) {
        return !is_identifier_char(c) || static_cast<unsigned char>(c) >= 0x80;
    });
    return rest.substr(
        0, std::max(static_cast<std::size_t>(end - rest.begin()), character_size(rest)));
}

std::string found_at(std::string_view text, std::size_t at, Expected expected) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("/*") && rest.find("*/", 2) == std::string_view::npos) {
        return "a comment that is never closed";
    }
    for (const NearMiss& miss : near_misses) {
        if (rest.starts_with(miss.start)) {
            return std::string(miss.found);
        }
    }
    const std::string_view word = first_word(rest);
    if (expected == Expected::end_of_input &&
        ("{[\"-"sv.find(rest[0]) != std::string_view::npos || is_digit(rest[0]))) {
        return "a second document; for JSON Lines use read_lines, or --lines in the tools";
    }
    const std::string lower = lower_case(word.substr(0, 6));
    constexpr std::array<std::string_view, 4> words{"true", "false", "null", "none"};
    if (word != lower && std::ranges::count(words, lower) != 0) {
        return std::string(1, '\'').append(word).append(
            "'; JSON spells true, false and null in lower case");
    }
    // Any other word may be a secret that has lost its quotes.
    const bool is_shown = count_characters(word) == 1 || !suggestion(word, words).empty();
    return is_shown ? visible(word).insert(0, 1, '\'').append("'") : described_text(word, "a word");
}

Mistake bad_number(std::string_view text, std::size_t start, std::size_t at) {
    if (text.substr(start).starts_with("-Infinity") || looks_like_utf16(text)) {
        return unexpected_text(text, start, Expected::value);
    }
    if (at == text.size()) {
        return cut_off(text, "a digit");
    }
    if (is_digit(text[at])) {
        return {ErrorCode::syntax, "expected a number without a leading zero", start};
    }
    return {
        ErrorCode::syntax,
        "expected a digit, found '" +
            visible(text.substr(at, std::max<std::size_t>(1, character_size(text.substr(at))))) +
            "'",
        at};
}

Mistake bad_string(std::string_view text, const StringScan& scan) {
    if (looks_like_utf16(text)) {
        return utf16(scan.end);
    }
    const std::string_view rest = text.substr(scan.end);
    switch (scan.flaw) {
    case StringScan::Flaw::control_character:
        return {ErrorCode::syntax,
                "found the control character " + visible(rest.substr(0, 1)) +
                    " in a string; escape it, or add the missing closing quote",
                scan.end};
    case StringScan::Flaw::bad_escape:
        return {ErrorCode::syntax,
                "expected a JSON escape, found " + visible(rest.substr(0, rest[1] == 'u' ? 6 : 2)) +
                    R"(; a backslash itself is written \\)",
                scan.end};
    case StringScan::Flaw::lone_surrogate:
        return {ErrorCode::invalid_encoding,
                "expected a pair of surrogates, found " + visible(rest.substr(0, 6)) + " alone",
                scan.end};
    case StringScan::Flaw::bad_utf8:
        return not_utf8(text, scan.end);
    default:
        return cut_off(text, "a closing quote");
    }
}

} // namespace

Mistake unexpected_text(std::string_view text, std::size_t at, Expected expected) {
    if (skip_space(text, 0) == text.size()) {
        return {ErrorCode::empty_input, "expected a value, but the input is empty", at};
    }
    if (looks_like_utf16(text)) {
        return utf16(at);
    }
    const std::string_view rest = text.substr(at);
    const bool wants_value = expected <= Expected::next_element;
    if (rest.empty() ||
        (wants_value && ("true"sv.starts_with(rest) || "false"sv.starts_with(rest) ||
                         "null"sv.starts_with(rest)))) {
        return cut_off(text, wanted(expected));
    }
    if ((expected == Expected::next_element && rest[0] == ']') ||
        (expected == Expected::next_key && rest[0] == '}')) {
        return {ErrorCode::syntax,
                "found a trailing comma, which JSON does not allow; the option "
                "allow_trailing_commas accepts it",
                text.rfind(',', at), wants_value};
    }
    if (character_size(rest) == 0) {
        return not_utf8(text, at);
    }
    return {ErrorCode::syntax,
            "expected " + std::string(wanted(expected)) + ", found " + found_at(text, at, expected),
            at};
}

Mistake syntax_error(std::string_view text, std::size_t at, Flaw flaw) {
    const std::size_t previous = text.substr(0, at).find_last_not_of(" \t\r\n");
    const Expected expected =
        expected_after(previous != std::string_view::npos ? text[previous] : ':', flaw);
    const bool wants_value = expected <= Expected::next_element;
    const char first = at < text.size() ? text[at] : '\0';
    if (std::string scratch; first == '"' && (wants_value || flaw == Flaw::bad_key)) {
        return bad_string(text, scan_string(text, at, scratch));
    }
    return wants_value && (first == '-' || is_digit(first))
               ? bad_number(text, at, at + scan_number(text.substr(at)).end)
               : unexpected_text(text, at, expected);
}

} // namespace jsonplug::detail
