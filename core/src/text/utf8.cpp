#include "text/utf8.hpp"

#include <jsonplug/codec/utf8_check.hpp>

#include <array>

namespace jsonplug::detail {

std::size_t find_invalid_utf8(std::string_view text) noexcept {
    if (is_utf8(text)) {
        return std::string_view::npos;
    }
    std::size_t at = 0;
    while (const std::size_t size = character_size(text.substr(at))) {
        at += size;
    }
    return at;
}

std::size_t invalid_size(std::string_view text) noexcept {
    std::size_t size = 1;
    for (; size < std::min<std::size_t>(text.size(), 3); ++size) {
        std::array<char, 4> completed{'\x80', '\x80', '\x80', '\x80'};
        text.copy(completed.data(), size + 1);
        if (character_size({completed.data(), completed.size()}) <= size) {
            break;
        }
    }
    return size;
}

void append_repaired(std::string& out, std::string_view text) {
    while (!text.empty()) {
        std::size_t valid = 0;
        for (std::size_t size = 1; size != 0 && valid < text.size(); valid += size) {
            size = character_size(text.substr(valid));
        }
        out += text.substr(0, valid);
        text.remove_prefix(valid);
        if (!text.empty()) {
            out += replacement_character;
            text.remove_prefix(invalid_size(text));
        }
    }
}

} // namespace jsonplug::detail
