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

/// Likewise for 16 to 32 bytes.
HWY_INLINE bool copy_two_blocks(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - SmallBlock::size;
    const SmallBlock head = SmallBlock::load(text.data());
    const SmallBlock tail = SmallBlock::load(text.data() + last);
    head.store(out);
    tail.store(out + last);
    return (head.special() | tail.special()) == 0;
}

/// Copies a text of at least one block while it is plain, and answers how far that is known.
HWY_INLINE std::size_t copy_blocks(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - Block::size;
    std::size_t done = 0;
    for (; done < last; done += Block::size) {
        const Block block = Block::load(text.data() + done);
        block.store(out + done);
        if (block.special() != 0) {
            return done;
        }
    }
    const Block block = Block::load(text.data() + last);
    block.store(out + last);
    return block.special() != 0 ? done : text.size();
}

/// The block at `text` has been stored at `out`, and is put right. Twice its size can be read
/// there.
HWY_INLINE char* escape_block(char* out, const char* text, std::uint32_t escapes) noexcept {
    std::size_t done = 0;
    do {
        const std::size_t next = lowest_bit(escapes);
        out = write_escape(out + (next - done), text[next]);
        done = next + 1;
        Block::load(text + done).store(out);
        escapes &= escapes - 1;
    } while (escapes != 0);
    return out + (Block::size - done);
}

/// The last two blocks of a text, or all of a shorter one, with spaces after them.
class PaddedTail {
public:
    HWY_INLINE explicit PaddedTail(std::string_view text) noexcept
        : text_end_(text.data() + text.size()) {
        char* const end = bytes_.data() + 2 * Block::size;
        const Block spaces = Block::load(reinterpret_cast<const char*>(rows.space.bytes.data()));
        spaces.store(end);
        spaces.store(end + Block::size);
        if (text.size() >= Block::size) {
            const std::size_t kept = std::min(text.size(), 2 * Block::size);
            Block::load(text_end_ - kept).store(end - kept);
            Block::load(text_end_ - Block::size).store(end - Block::size);
        } else if (text.size() >= SmallBlock::size) {
            copy_two_blocks(end - text.size(), text);
        } else {
            copy_short(end - text.size(), text);
        }
    }

    /// The text from `at` on, where two blocks can be read.
    HWY_INLINE const char* window(const char* at) const noexcept {
        const auto left = static_cast<std::size_t>(text_end_ - at);
        return left >= 2 * Block::size ? at : bytes_.data() + 2 * Block::size - left;
    }

private:
    std::array<char, 4 * Block::size> bytes_;
    const char* text_end_;
};

/// Writes the rest of a string and its closing quote. `text` starts a character.
HWY_NOINLINE char* write_special(Output& output, char* out, std::string_view text) noexcept {
    // There is always room for the rest as it is, and for one block of nothing but escapes.
    constexpr std::size_t spare = 8 * Block::size;
    if ((out = output.reserve(out, text.size() + spare)) == nullptr) [[unlikely]] {
        return nullptr;
    }
    const PaddedTail tail(text);
    const char* at = text.data();
    std::size_t left = text.size();
    Block previous = Block::zeros();
    std::uint32_t faults = 0;
    for (; left >= Block::size; left -= Block::size, at += Block::size) {
        const Block block = Block::load(at);
        faults |= block.utf8_faults(previous);
        previous = block;
        block.store(out);
        if (const std::uint32_t escapes = block.escapable(); escapes == 0) [[likely]] {
            out += Block::size;
        } else if ((out = output.reserve(escape_block(out, tail.window(at), escapes),
                                         left + spare)) == nullptr) {
            return nullptr;
        }
    }
    // The last block ends in at least one space, which shows up a character that is cut short.
    at = tail.window(at);
    const Block block = Block::load(at);
    block.store(out);
    const std::uint32_t escapes = block.escapable();
    out = escapes == 0 ? out + left : escape_block(out, at, escapes) - (Block::size - left);
    *out = '"';
    return (faults | block.utf8_faults(previous)) == 0 ? out + 1 : nullptr;
}

/// `done` bytes have been found plain, and copied.
HWY_INLINE char* finish_string(Output& output, char* out, std::string_view text,
                               std::size_t done) noexcept {
    out += done;
    if (done != text.size()) {
        return write_special(output, out, {text.data() + done, text.size() - done});
    }
    *out = '"';
    return out + 1;
}

HWY_NOINLINE char* write_long_string(Output& output, char* out, std::string_view text) noexcept {
    out = output.reserve(out, text.size() + 1);
    return out != nullptr ? finish_string(output, out, text, copy_blocks(out, text)) : nullptr;
}

/// It needs Output::value_room bytes. Null for invalid UTF-8, or without memory.
HWY_INLINE char* write_string(Output& output, char* out, std::string_view text) noexcept {
    *out++ = '"';
    if (text.size() < SmallBlock::size) {
        return finish_string(output, out, text, copy_short(out, text) ? text.size() : 0);
    }
    if (text.size() <= 2 * SmallBlock::size) {
        return finish_string(output, out, text, copy_two_blocks(out, text) ? text.size() : 0);
    }
    return write_long_string(output, out, text);
}

HWY_NOINLINE char* write_any_string(Output& output, char* out, std::string_view text) noexcept {
    return write_string(output, out, text);
}
