#include "json/cursor.hpp"

#include "json/strings.hpp"

#include <algorithm>

namespace jsonplug::detail {

std::string_view Cursor::value() const noexcept {
    const std::size_t start = skip_space(text_, at_);
    return text_.substr(start, end_of_value(start) - start);
}

std::optional<std::string_view> Cursor::tag_inside(std::string_view key) {
    return find_tag(at_, key);
}

std::optional<std::string_view> Cursor::tag_after(std::string_view key) {
    return find_tag(end_of_value(at_), key);
}

void Cursor::move_to_child(std::size_t level, std::size_t child) {
    if (level == levels_.size()) {
        levels_.push_back({text_.substr(skip_space(text_, at_)).starts_with('{'), 0});
        at_ = start_of_child(at_, levels_.back().is_object);
    }
    for (Level& container = levels_[level]; container.child < child; ++container.child) {
        at_ = start_of_child(end_of_value(at_, levels_.size() - level - 1), container.is_object);
        levels_.resize(level + 1);
    }
}

/// Past the punctuation that comes next, and the space on both sides.
std::size_t Cursor::after(std::size_t at) const noexcept {
    return skip_space(text_, std::min(skip_space(text_, at) + 1, text_.size()));
}

std::size_t Cursor::start_of_child(std::size_t separator, bool is_object) const noexcept {
    const std::size_t start = after(separator);
    return is_object ? after(skip_string(text_, start)) : start;
}

/// The end of the value at `at`, or of the container `open` levels around it.
std::size_t Cursor::end_of_value(std::size_t at, std::size_t open) const noexcept {
    if (open == 0 && at < text_.size() && text_[at] != '"' && text_[at] != '[' &&
        text_[at] != '{') {
        return std::min(text_.find_first_of(",]} \t\r\n", at), text_.size());
    }
    while (at < text_.size()) {
        const char c = text_[at];
        at = c == '"' ? skip_string(text_, at) : at + 1;
        open += c == '[' || c == '{' ? 1 : 0;
        open -= c == ']' || c == '}' ? 1 : 0;
        if (open == 0) {
            break;
        }
    }
    return at;
}

std::optional<std::string_view> Cursor::find_tag(std::size_t separator, std::string_view key) {
    const auto string_at = [&](std::size_t at) {
        return text_.substr(at).starts_with('"') ? scan_string(text_, at, unescaped_)
                                                 : StringScan{StringScan::Flaw::unterminated};
    };
    while (!text_.substr(skip_space(text_, separator)).starts_with('}')) {
        const StringScan found = string_at(after(separator));
        if (found.flaw != StringScan::Flaw::none) {
            break;
        }
        if (found.content == key) {
            const StringScan tag = string_at(after(found.end));
            return tag.flaw == StringScan::Flaw::none ? std::optional(tag.content) : std::nullopt;
        }
        separator = end_of_value(after(found.end));
    }
    return std::nullopt;
}

} // namespace jsonplug::detail
