#pragma once

#include "text/byte_block.hpp"

#include <cstdint>
#include <cstring>
#include <string_view>

namespace jsonplug::detail {

inline constexpr std::size_t longest_short_text = 2 * ByteBlock::size;

template <class Word> Word copy_word(const char* in, char* out) noexcept {
    Word word;
    std::memcpy(&word, in, sizeof word);
    std::memcpy(out, &word, sizeof word);
    return word;
}

/// Copies a text that is short, as most keys and strings are, and returns whether that is all that
/// it needs. Its start and its end are copied so that they overlap, which takes no loop and reads
/// nothing beyond the text.
JSONPLUG_ALWAYS_INLINE inline bool copy_if_short_and_plain(std::string_view text,
                                                           char* out) noexcept {
    const char* const in = text.data();
    const std::size_t size = text.size();
    if (size > ByteBlock::size) {
        if (size > longest_short_text) {
            return false;
        }
        const ByteBlock start(in);
        const ByteBlock end(in + size - ByteBlock::size);
        start.store(out);
        end.store(out + size - ByteBlock::size);
        return start.is_plain() && end.is_plain();
    }
    if (size >= 8) {
        return ByteBlock(copy_word<std::uint64_t>(in, out),
                         copy_word<std::uint64_t>(in + size - 8, out + size - 8))
            .is_plain();
    }
    std::uint64_t bytes = 0x2020'2020'2020'2020;
    if (size >= 4) {
        bytes = std::uint64_t{copy_word<std::uint32_t>(in, out)} << 32U |
                copy_word<std::uint32_t>(in + size - 4, out + size - 4);
    } else if (size > 0) {
        for (const std::size_t at : {std::size_t{0}, size / 2, size - 1}) {
            bytes = bytes << 8U | copy_word<std::uint8_t>(in + at, out + at);
        }
    }
    return ByteBlock(bytes, bytes).is_plain();
}

} // namespace jsonplug::detail
