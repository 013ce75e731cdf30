#include "text/utf8.hpp"

#include <jsonplug/codec/utf8_check.hpp>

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

} // namespace jsonplug::detail
