#include "nesting.hpp"

#include "format.hpp"

namespace jsonplug::toml_format {
namespace {

/// The last quote of the string that starts at `at`, or the end of the text.
std::size_t end_of_string(std::string_view text, std::size_t at) noexcept {
    const char quote = text[at];
    const bool is_long = text.substr(at, 3) == (quote == '"' ? R"(""")" : "'''");
    const std::string_view mark = text.substr(at, is_long ? 3 : 1);
    for (at += mark.size(); at < text.size(); at += text[at] == '\\' && quote == '"' ? 2 : 1) {
        if (text[at] == quote && text.substr(at).starts_with(mark)) {
            // A long string's own last quotes stand right before its mark.
            return is_long ? std::min(text.find_first_not_of(quote, at), text.size()) - 1 : at;
        }
    }
    return text.size();
}

/// Without inline tables, a value lies under one header and one key, and each has one line.
bool may_nest_deeply(std::string_view text) noexcept {
    constexpr std::size_t few_dots = deepest_nesting / 2;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view line = text.substr(at, text.find('\n', at) - at);
        if (line.size() > few_dots && std::ranges::count(line, '.') > std::ptrdiff_t{few_dots}) {
            return true;
        }
        at += line.size() + 1;
    }
    return text.find('{') != std::string_view::npos;
}

} // namespace

void check_nesting(std::string_view text) {
    if (!may_nest_deeply(text)) {
        return;
    }
    // The depth of the latest header's table, and of each bracket that is open.
    std::vector<std::size_t> open{0};
    std::size_t depth = 0;
    bool is_in_value = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        switch (text[at]) {
        case '"':
        case '\'':
            at = end_of_string(text, at);
            break;
        case '#':
            at = std::min(text.find('\n', at), text.size()) - 1;
            break;
        case '=':
            is_in_value = true;
            break;
        case '.':
            ++depth;
            break;
        case '[':
        case '{':
            if (is_in_value) {
                open.push_back(++depth);
            } else {
                depth = 1;
            }
            break;
        case ']':
        case '}':
            if (open.size() > 1) {
                open.pop_back();
            } else if (!is_in_value) {
                open.back() = depth;
            }
            break;
        case '\n':
            is_in_value = open.size() > 1;
            [[fallthrough]];
        case ',':
            depth = open.back();
            break;
        default:
            break;
        }
        if (depth > deepest_nesting) {
            throw TextFault{"keys and brackets are nested deeper than limits.max_depth allows", at,
                            JSONPLUG_REFUSAL_TOO_DEEP};
        }
    }
}

} // namespace jsonplug::toml_format
