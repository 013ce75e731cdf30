// Strings are copied, searched for what needs an escape, and checked as UTF-8, all in one pass. The
// text has no padding, so its end is reached with loads that overlap.

/// Whether any byte is escapable or not ASCII.
HWY_INLINE bool has_special(std::uint64_t word) noexcept {
    const std::uint64_t ones = in_each_byte(1);
    return ((word | (word - in_each_byte(' ')) | ((word ^ in_each_byte('"')) - ones) |
             ((word ^ in_each_byte('\\')) - ones)) &
            in_each_byte(0x80)) != 0;
}

/// Copies a text of one to two times the word's size, and answers its bytes in two words.
template <class Word>
HWY_INLINE std::array<std::uint64_t, 2> copy_ends(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - sizeof(Word);
    const auto head = load_word<Word>(text.data());
    const auto tail = load_word<Word>(text.data() + last);
    store_word(out, head);
    store_word(out + last, tail);
    return {head, tail};
}

/// Copies fewer than 16 bytes, and answers whether they were all plain.
HWY_INLINE bool copy_short(char* out, std::string_view text) noexcept {
    if (text.size() >= 8) {
        const auto [head, tail] = copy_ends<std::uint64_t>(out, text);
        return !has_special(head) && !has_special(tail);
    }
    if (text.size() >= 4) {
        const auto [head, tail] = copy_ends<std::uint32_t>(out, text);
        return !has_special(head | tail << 32U);
    }
    if (text.empty()) {
        return true;
    }
    std::uint64_t word = in_each_byte(' ');
    for (const std::size_t i : {std::size_t{0}, text.size() / 2, text.size() - 1}) {
        out[i] = text[i];
        word = word << 8U | static_cast<unsigned char>(text[i]);
    }
    return !has_special(word);
}

/// Copies a text of at least one block while it is plain, and answers how far that is known.
template <class AnyBlock>
HWY_INLINE std::size_t copy_blocks(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - AnyBlock::size;
    std::size_t done = 0;
    for (; done < last; done += AnyBlock::size) {
        const AnyBlock block = AnyBlock::load(text.data() + done);
        block.store(out + done);
        if (block.special() != 0) {
            return done;
        }
    }
    const AnyBlock block = AnyBlock::load(text.data() + last);
    block.store(out + last);
    return block.special() != 0 ? done : text.size();
}

/// Writes the block at `text`. Twice its size can be read there.
HWY_INLINE char* write_escaped_block(char* out, const char* text, std::uint32_t escapes) noexcept {
    std::size_t done = 0;
    for (; escapes != 0; escapes &= escapes - 1) {
        const std::size_t next = lowest_bit(escapes);
        out = write_escape(out + (next - done), text[next]);
        done = next + 1;
        Block::load(text + done).store(out);
    }
    return out + (Block::size - done);
}

/// Writes the rest of a string and its closing quote. `text` starts a character.
HWY_NOINLINE char* write_special(const Output& output, char* out, std::string_view text) noexcept {
    // The last two blocks come from a copy with spaces after it, which are taken back at the end.
    // There is at least one, and it shows up a character that is cut short.
    const std::size_t in_place = std::max(text.size() / Block::size, std::size_t{1}) - 1;
    const std::size_t tail_size = text.size() - in_place * Block::size;
    std::array<char, 3 * Block::size> tail;
    tail.fill(' ');
    std::memcpy(tail.data(), text.data() + in_place * Block::size, tail_size);

    const std::size_t blocks = text.size() / Block::size + 1;
    const char* at = text.data();
    Block previous = Block::zeros();
    std::uint32_t previous_non_ascii = 0;
    for (std::size_t index = 0; index < blocks; ++index, at += Block::size) {
        at = index == in_place ? tail.data() : at;
        const Block block = Block::load(at);
        const std::uint32_t non_ascii = block.non_ascii();
        if ((non_ascii | previous_non_ascii) != 0 && block.utf8_faults(previous) != 0)
            [[unlikely]] {
            return nullptr;
        }
        previous = block;
        previous_non_ascii = non_ascii;
        if ((out = output.reserve(out, 7 * Block::size + 8)) == nullptr) [[unlikely]] {
            return nullptr;
        }
        block.store(out);
        out = write_escaped_block(out, at, block.escapable());
    }
    out -= blocks * Block::size - text.size();
    *out = '"';
    return out + 1;
}

/// Null for invalid UTF-8, or without memory.
HWY_INLINE char* write_string(const Output& output, char* out, std::string_view text) noexcept {
    if ((out = output.reserve(out, text.size() + 2)) == nullptr) [[unlikely]] {
        return nullptr;
    }
    *out++ = '"';
    std::size_t done = 0;
    if (text.size() < SmallBlock::size) {
        done = copy_short(out, text) ? text.size() : 0;
    } else if (text.size() <= 2 * SmallBlock::size) {
        done = copy_blocks<SmallBlock>(out, text);
    } else {
        done = copy_blocks<Block>(out, text);
    }
    out += done;
    if (done != text.size()) {
        return write_special(output, out, {text.data() + done, text.size() - done});
    }
    *out = '"';
    return out + 1;
}

HWY_NOINLINE char* write_any_string(const Output& output, char* out,
                                    std::string_view text) noexcept {
    return write_string(output, out, text);
}
