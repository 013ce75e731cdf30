#include "text/utf8.hpp"

#include "text/byte_block.hpp"

namespace jsonplug::detail {

std::size_t find_invalid_utf8(std::string_view text) noexcept {
    for (std::size_t at = 0; at < text.size();) {
        if (text.size() - at >= ByteBlock::size && ByteBlock(text.data() + at).non_ascii() == 0) {
            at += ByteBlock::size;
            continue;
        }
        // Stay out of the vector test for a block's length: such characters come in runs.
        for (const std::size_t stop = std::min(text.size(), at + ByteBlock::size); at < stop;) {
            const std::size_t size = character_size(text.substr(at));
            if (size == 0) {
                return at;
            }
            at += size;
        }
    }
    return std::string_view::npos;
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    unsigned following = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> following) | (code_point >> (6 * following)));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | ((code_point >> (6 * following)) & 0x3FU));
    }
}

} // namespace jsonplug::detail
