#include "json/text_look_ahead.hpp"

#include "text/numbers.hpp"
#include "json/strings.hpp"

#include <algorithm>
#include <utility>

namespace jsonplug::detail {

ValueKind TextTokens::peek(Position at) const noexcept {
    const char first = at < text.size() ? text[at] : '\0';
    switch (first) {
    case '{':
        return ValueKind::object;
    case '[':
        return ValueKind::array;
    case '"':
        return ValueKind::string;
    case 't':
    case 'f':
        return ValueKind::boolean;
    case 'n':
        return ValueKind::null;
    default:
        return first == '-' || is_digit(first) ? ValueKind::number : ValueKind::other;
    }
}

bool TextTokens::read(Position& at, Scalar& scalar) {
    scalar.kind = peek(at);
    if (scalar.kind == ValueKind::string) {
        return read_string(at, scalar.text);
    }
    const Position start = at;
    if (!skip(at)) {
        return false;
    }
    scalar.truth = text[start] == 't';
    if (scalar.kind == ValueKind::number) {
        scalar = classify_number(text.substr(start, at - start)).scalar();
    }
    return true;
}

bool TextTokens::skip(Position& at) const noexcept {
    const ValueKind kind = peek(at);
    if (kind != ValueKind::string && kind != ValueKind::array && kind != ValueKind::object) {
        at = std::min(text.find_first_of(",]} \t\r\n", at), text.size());
        return kind != ValueKind::other;
    }
    for (std::size_t open = 0; at < text.size();) {
        const char c = text[at];
        at = c == '"' ? skip_string(text, at) : at + 1;
        open += c == '[' || c == '{' ? 1 : 0;
        open -= c == ']' || c == '}' ? 1 : 0;
        if (open == 0) {
            return true;
        }
    }
    return false;
}

bool TextTokens::open(Position& at, Container& container) const noexcept {
    container = {.is_object = text[at] == '{'};
    ++at;
    return true;
}

NextChild TextTokens::next(Position& at, Container& container, std::string_view& key) {
    if (take(at, container.is_object ? '}' : ']')) {
        return NextChild::none;
    }
    if (std::exchange(container.has_begun, true) && !take(at, ',')) {
        return NextChild::invalid;
    }
    at = skip_space(text, at);
    if (container.is_object &&
        (peek(at) != ValueKind::string || !read_string(at, key) || !take(at, ':'))) {
        return NextChild::invalid;
    }
    at = skip_space(text, at);
    return NextChild::found;
}

bool TextTokens::take(Position& at, char punctuation) const noexcept {
    at = skip_space(text, at);
    const bool found = at < text.size() && text[at] == punctuation;
    at += found ? 1 : 0;
    return found;
}

bool TextTokens::read_string(Position& at, std::string_view& content) {
    const StringScan scan = scan_string(text, at, unescaped_);
    at = scan.end;
    content = scan.content;
    return scan.flaw == StringScan::Flaw::none;
}

void TextLookAhead::reset(std::string_view text) noexcept {
    source_.text = text;
    start_at(skip_space(text, 0));
}

std::string_view TextLookAhead::raw_json() {
    const Position start = sought();
    Position end = start;
    if (!is_lost()) {
        source_.skip(end);
    }
    return source_.text.substr(start, end - start);
}

} // namespace jsonplug::detail
