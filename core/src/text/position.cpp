#include "text/position.hpp"

#include "text/codec.hpp"

#include <jsonplug/codec/utf8.hpp>

#include <algorithm>
#include <cstdint>

namespace jsonplug::detail {
namespace {

/// All of a long input passes through here. With a count that fits a byte, the compiler tests a
/// vector of bytes at a time.
template <class Test> std::size_t count_bytes(std::string_view text, Test test) noexcept {
    constexpr std::size_t stretch = 240;
    std::size_t total = 0;
    for (; text.size() >= stretch; text.remove_prefix(stretch)) {
        std::uint8_t count = 0;
        for (std::size_t at = 0; at < stretch; ++at) {
            count = static_cast<std::uint8_t>(count + (test(text[at]) ? 1 : 0));
        }
        total += count;
    }
    return total + static_cast<std::size_t>(std::ranges::count_if(text, test));
}

} // namespace

Position advance(Position start, std::string_view text) noexcept {
    start.offset += text.size();
    if (text.find('\n') != std::string_view::npos) {
        start.line += count_bytes(text, [](char c) { return c == '\n'; });
        start.column = 1;
        text.remove_prefix(text.rfind('\n') + 1);
    }
    start.column += text.size() - count_bytes(text, [](char c) { return is_continuation(c); });
    return start;
}

} // namespace jsonplug::detail
