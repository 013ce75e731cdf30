#include "json/text_writer.hpp"

#include "text/byte_block.hpp"
#include "text/utf8.hpp"

#include <jsonplug/detail/text_functions.hpp>

#include <array>
#include <bit>

namespace jsonplug::detail {
namespace {

constexpr std::size_t block_size = ByteBlock::size;
/// Room for a block of nothing but long escapes, and for the stores that run past their end.
constexpr std::size_t room_per_block = 8 * block_size;

/// Writes the first `count` bytes at `in`, where two blocks can be read. Each clean run goes out
/// as a whole block, and what follows overwrites the excess.
inline char* write_block(const char* in, std::size_t count, char* out,
                         std::uint32_t& non_ascii) noexcept {
    const ByteBlock block(in);
    non_ascii |= block.non_ascii();
    block.store(out);
    std::size_t done = 0;
    for (std::uint32_t special = block.needing_escape() & ((1U << count) - 1); special != 0;
         special &= special - 1) {
        const auto at = static_cast<std::size_t>(std::countr_zero(special));
        out = write_escape(out + (at - done), in[at]);
        done = at + 1;
        ByteBlock(in + done).store(out);
    }
    return out + (count - done);
}

} // namespace

bool write_string(jsonplug_output& output, std::string_view text) {
    std::uint32_t non_ascii = 0;
    const char* in = text.data();
    const char* const end = in + text.size();
    append(output, "\"");
    while (static_cast<std::size_t>(end - in) >= 2 * block_size) {
        char* out = reserve(output, room_per_block);
        const char* const last_out = output.end - room_per_block;
        for (; static_cast<std::size_t>(end - in) >= 2 * block_size && out <= last_out;
             in += block_size) {
            out = write_block(in, block_size, out, non_ascii);
        }
        output.cursor = out;
    }

    // The rest goes through a padded copy, so that nothing past the text is read.
    std::array<char, 3 * block_size> tail{};
    const auto left = static_cast<std::size_t>(end - in);
    std::copy(in, end, tail.data());
    char* out = write_block(tail.data(), std::min(left, block_size),
                            reserve(output, 2 * room_per_block), non_ascii);
    if (left > block_size) {
        out = write_block(tail.data() + block_size, left - block_size, out, non_ascii);
    }
    *out = '"';
    output.cursor = out + 1;
    return non_ascii == 0 || find_invalid_utf8(text) == std::string_view::npos;
}

bool TextWriter::base64(std::string_view bytes) {
    word("\"");
    while (!bytes.empty()) {
        const std::string_view piece = bytes.substr(0, piece_size / 4 * 3);
        const std::size_t room = piece.size() / 3 * 4 + 4;
        char* out = reserve(*output_, room);
        finish(out + format_base64(piece.data(), piece.size(), out, room));
        bytes.remove_prefix(piece.size());
    }
    append(*output_, "\"");
    return true;
}

} // namespace jsonplug::detail
