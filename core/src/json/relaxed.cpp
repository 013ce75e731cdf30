#include "json/relaxed.hpp"

#include "text/utf8.hpp"
#include "json/strings.hpp"

#include <algorithm>
#include <string_view>

namespace jsonplug::detail {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// The size of the comment that `rest` starts with: 0 for none, `none` for one without an end.
std::size_t comment_size(std::string_view rest) {
    if (rest.starts_with("//")) {
        return std::min(rest.find_first_of("\r\n"), rest.size());
    }
    if (!rest.starts_with("/*")) {
        return 0;
    }
    const std::size_t close = rest.find("*/", 2);
    return close == none ? none : close + 2;
}

/// The code unit of the `\uXXXX` that `rest` starts with, or else 0.
char32_t escaped_unit(std::string_view rest) noexcept {
    const bool is_whole =
        rest.size() >= 6 && rest.starts_with("\\u") &&
        std::ranges::all_of(rest.substr(2, 4), [](char c) { return hex_value(c) >= 0; });
    return is_whole ? code_unit(rest.data() + 2) : 0;
}

} // namespace

void blank_relaxed_syntax(std::string& text, const ReadOptions& options) {
    char previous = '[';
    std::size_t comma_after_value = none;
    for (std::size_t at = skip_space(text, 0); at < text.size(); at = skip_space(text, at)) {
        const std::string_view rest = std::string_view(text).substr(at);
        const std::size_t size = options.allow_comments ? comment_size(rest) : 0;
        if (size == none) {
            return;
        }
        if (size > 0) {
            // An invalid byte stays, for the parser to report.
            const auto comment = text.begin() + static_cast<std::ptrdiff_t>(at);
            const std::size_t valid = std::min(size, find_invalid_utf8(rest.substr(0, size)));
            std::replace_if(
                comment, comment + static_cast<std::ptrdiff_t>(valid),
                [](char c) { return !is_space(c); }, ' ');
            at += size;
            continue;
        }
        const char c = rest[0];
        if ((c == ']' || c == '}') && comma_after_value != none && options.allow_trailing_commas) {
            text[comma_after_value] = ' ';
        }
        comma_after_value = c == ',' && std::string_view("[{,:").find(previous) == none ? at : none;
        previous = c;
        at = c == '"' ? skip_string(text, at) : at + 1;
    }
}

void repair_text(std::string_view text, std::string& repaired) {
    repaired.clear();
    append_repaired(repaired, text);
    for (std::size_t at = 0; (at = repaired.find('\\', at)) != none; at += 2) {
        const std::string_view rest = std::string_view(repaired).substr(at);
        const char32_t unit = escaped_unit(rest);
        if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(rest.substr(6)))) {
            at += 6;
        } else if (is_high_surrogate(unit) || is_low_surrogate(unit)) {
            repaired.replace(at + 2, 4, "fffd");
        }
    }
}

std::size_t offset_before_repair(std::string_view text, std::size_t offset) noexcept {
    std::size_t at = 0;
    for (std::size_t passed = 0; passed < offset && at < text.size();) {
        const std::size_t size = character_size(text.substr(at));
        passed += size != 0 ? size : replacement_character.size();
        at += size != 0 ? size : invalid_size(text.substr(at));
    }
    return at;
}

} // namespace jsonplug::detail
