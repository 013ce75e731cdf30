#include "generate/source_text.hpp"

#include <jsonplug/jsonplug.hpp>

#include <boost/algorithm/string/join.hpp>

#include <algorithm>
#include <limits>
#include <sstream>
#include <utility>

namespace jsonplug::generator {
namespace {

/// The size of the character at the start of `text` if it cannot be seen, else 0. Such ones end
/// lines or reorder them on the screen, and compilers warn about them.
std::size_t invisible_size(std::string_view text) {
    const auto lies_in = [&](std::string_view first, std::string_view last) {
        const std::string_view start = text.substr(0, first.size());
        return start >= first && start <= last;
    };
    if (static_cast<unsigned char>(text.front()) < ' ' || text.front() == '\x7f') {
        return 1;
    }
    if (lies_in("\xc2\x80", "\xc2\xa0") || text.starts_with("\xd8\x9c")) {
        return 2;
    }
    // U+2000 to U+200F, U+2028 to U+202F, U+2060 to U+206F, and the byte order mark.
    const auto has_ending = [&](unsigned char second, unsigned char first, unsigned char last) {
        return lies_in(std::string{'\xe2', static_cast<char>(second), static_cast<char>(first)},
                       std::string{'\xe2', static_cast<char>(second), static_cast<char>(last)});
    };
    const bool is_invisible = has_ending(0x80, 0x80, 0x8f) || has_ending(0x80, 0xa8, 0xaf) ||
                              has_ending(0x81, 0xa0, 0xaf) || text.starts_with("\xef\xbb\xbf");
    return is_invisible ? 3 : 0;
}

/// Unlike a hexadecimal escape, this cannot swallow the digit that follows it.
std::string octal_escape(char c) {
    const auto byte = static_cast<unsigned char>(c);
    const auto digit = [](unsigned bits) { return static_cast<char>('0' + bits % 8); };
    return {'\\', digit(byte / 64U), digit(byte / 8U), digit(byte)};
}

/// Keeps line feeds. No trigraph is left, since one of them is a backslash.
std::string visible(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::size_t invisible = text.front() == '\n' ? 0 : invisible_size(text);
        if (text.front() == '/' && shown.ends_with("??")) {
            shown += ' ';
        }
        shown += invisible > 0 ? ' ' : text.front();
        text.remove_prefix(std::max<std::size_t>(invisible, 1));
    }
    return shown;
}

/// A backslash at the end would make the next line a part of the comment.
std::string comment_line(std::string line) {
    line.erase(line.find_last_not_of(' ') + 1);
    return line + (line.ends_with('\\') ? ".\n" : "\n");
}

} // namespace

std::string string_literal(std::string_view text) {
    std::string quoted = "\"";
    for (std::string_view rest = text; !rest.empty();) {
        const char c = rest.front();
        const std::size_t invisible = invisible_size(rest);
        if (c == '\n' || c == '\t') {
            quoted += c == '\n' ? "\\n" : "\\t";
        } else if (invisible > 0) {
            for (const char byte : rest.substr(0, invisible)) {
                quoted += octal_escape(byte);
            }
        } else if (c == '"' || c == '\\' || (c == '?' && quoted.ends_with('?'))) {
            quoted += {'\\', c};
        } else {
            quoted += c;
        }
        rest.remove_prefix(std::max<std::size_t>(invisible, 1));
    }
    quoted += '"';
    if (text.find('\0') == std::string_view::npos) {
        return quoted;
    }
    return "std::string_view(" + quoted + ", " + std::to_string(text.size()) + ")";
}

std::string literal(const Value& scalar) {
    if (scalar.is_string()) {
        return string_literal(scalar.string());
    }
    // C++ has no negative literals, and the positive one would not fit.
    if (scalar.is_integer() && scalar == std::numeric_limits<std::int64_t>::min()) {
        return "INT64_MIN";
    }
    std::ostringstream text;
    text << scalar << (std::holds_alternative<std::uint64_t>(scalar.storage()) ? "U" : "");
    return text.str();
}

std::string comment(std::string_view lead, std::string_view text) {
    std::string shown = visible(text);
    shown.erase(shown.find_last_not_of(" \n") + 1);
    std::istringstream paragraphs(shown);
    std::string lines;
    for (std::string paragraph; std::getline(paragraphs, paragraph);) {
        std::istringstream words(paragraph);
        std::string line(lead);
        for (std::string word; words >> word; line += word + ' ') {
            if (line.size() > lead.size() && line.size() + word.size() > line_width) {
                lines += comment_line(std::exchange(line, lead));
            }
        }
        lines += comment_line(line);
    }
    return lines;
}

std::string on_one_line(std::string_view text) {
    std::string line = visible(text);
    std::ranges::replace(line, '\n', ' ');
    return line;
}

std::string wrapped_list(const std::string& open, const std::vector<std::string>& items,
                         std::string_view close) {
    std::string line = open + boost::join(items, ", ").append(close);
    if (line.size() <= line_width) {
        return line;
    }
    const std::string next_line = "\n" + std::string(open.find_first_not_of(' ') + 4, ' ');
    return open + next_line + boost::join(items, "," + next_line).append(close);
}

} // namespace jsonplug::generator
