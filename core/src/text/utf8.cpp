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

} // namespace jsonplug::detail
