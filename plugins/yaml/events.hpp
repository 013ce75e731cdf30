#pragma once

#include "format.hpp"

#include <yaml.h>

namespace jsonplug::yaml {

/// libyaml compares each %TAG directive with all before it, and copies its prefix into every tag
/// that uses it. Without a limit on them, time and memory would be quadratic.
inline void check_tag_directives(std::string_view text) {
    constexpr std::size_t most_bytes = 1024;
    constexpr std::string_view line_breaks[] = {"\n", "\r", "\xC2\x85", "\xE2\x80\xA8",
                                                "\xE2\x80\xA9"};
    std::size_t bytes = 0;
    for (std::size_t at = text.find("%TAG"); at != std::string_view::npos;
         at = text.find("%TAG", at + 1)) {
        const auto stands_before = [&](std::string_view end) {
            return text.substr(0, at).ends_with(end);
        };
        if (at == 0 || std::ranges::any_of(line_breaks, stands_before)) {
            bytes += std::min(text.find_first_of("\r\n", at), text.size()) - at;
        }
        if (bytes > most_bytes) {
            throw TextFault{"the %TAG directives have more than " + std::to_string(most_bytes) +
                                " bytes",
                            at, JSONPLUG_REFUSAL_TOO_LARGE};
        }
    }
}

/// libyaml's parser, with the event that it has given last.
class Events {
public:
    explicit Events(std::string_view text) : text_(text), positions_(text) {
        check_tag_directives(text);
        if (yaml_parser_initialize(&parser_) == 0) {
            throw std::bad_alloc();
        }
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text.data()),
                                     text.size());
        yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    }
    Events(const Events&) = delete;
    Events& operator=(const Events&) = delete;
    ~Events() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    const yaml_event_t& next() {
        yaml_event_delete(&event_);
        if (yaml_parser_parse(&parser_, &event_) == 0) {
            fail();
        }
        return event_;
    }

    std::size_t begin() const noexcept { return positions_.of_character(event_.start_mark.index); }
    std::size_t end() const noexcept { return positions_.of_character(event_.end_mark.index); }

private:
    [[noreturn]] void fail() const {
        if (parser_.error == YAML_MEMORY_ERROR || parser_.problem == nullptr) {
            throw std::bad_alloc();
        }
        std::string reason = parser_.problem;
        if (parser_.context != nullptr) {
            reason.append(", ").append(parser_.context);
        }
        const std::size_t offset = parser_.error == YAML_READER_ERROR
                                       ? parser_.problem_offset
                                       : positions_.of_character(parser_.problem_mark.index);
        throw TextFault{reason + hint_at(offset), offset};
    }

    /// The library does not name the characters that cannot be seen.
    std::string hint_at(std::size_t offset) const {
        using namespace codec::editing;
        const std::size_t line = line_start(text_, offset);
        const std::size_t above = line_start(text_, line == 0 ? 0 : line - 1);
        if (text_.substr(above, line_end(text_, offset) - above).find("\xC2\xA0") != nowhere) {
            return "; this line or the one above has a no-break space";
        }
        return text_.substr(offset).starts_with('\t') ? "; a tab cannot stand here, so use spaces"
               : text_.substr(offset).starts_with('`') || text_.substr(offset).starts_with('@')
                   ? "; a value that starts with ` or @ needs quotes"
                   : "";
    }

    std::string_view text_;
    Positions positions_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

} // namespace jsonplug::yaml
