// A string that is written has no padding. These reach its end without reading past it.

#if HWY_TARGET == HWY_AVX3

/// Masked loads need no branch on the size, and no copy.
constexpr std::size_t longest_brief = WideBlock::size;

template <class OneBlock> HWY_INLINE bool copy_as(char* out, std::string_view text) noexcept {
    const auto block = OneBlock::load_first(text.data(), text.size());
    block.store(out);
    return block.special() == 0;
}

/// The narrower block crosses fewer cache lines.
HWY_INLINE bool copy_brief(char* out, std::string_view text) noexcept {
    return text.size() <= Block::size ? copy_as<Block>(out, text) : copy_as<WideBlock>(out, text);
}

class PaddedTail {
public:
    HWY_INLINE explicit PaddedTail(std::string_view text) noexcept
        : text_end_(text.data() + text.size()) {}

    HWY_INLINE WideBlock block_at(const char* at) const noexcept {
        return WideBlock::load_first(
            at, std::min(static_cast<std::size_t>(text_end_ - at), WideBlock::size));
    }

private:
    const char* text_end_;
};

#else

/// Whether any byte is escapable or not ASCII.
HWY_INLINE bool has_special(std::uint64_t word) noexcept {
    const std::uint64_t ones = in_each_byte(1);
    return ((word | (word - in_each_byte(' ')) | ((word ^ in_each_byte('"')) - ones) |
             ((word ^ in_each_byte('\\')) - ones)) &
            in_each_byte(0x80)) != 0;
}

/// Copies a text of one to two times the word's size, and returns its bytes in two words.
template <class Word>
HWY_INLINE std::array<std::uint64_t, 2> copy_ends(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - sizeof(Word);
    const auto head = load_word<Word>(text.data());
    const auto tail = load_word<Word>(text.data() + last);
    store_word(out, head);
    store_word(out + last, tail);
    return {head, tail};
}

/// Copies fewer than 16 bytes, and returns whether they were all plain.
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

constexpr std::size_t longest_brief = 2 * SmallBlock::size;

/// Copies a text of up to `longest_brief` bytes, and returns whether they were all plain.
HWY_INLINE bool copy_brief(char* out, std::string_view text) noexcept {
    return text.size() < SmallBlock::size ? copy_short(out, text) : copy_two_blocks(out, text);
}

/// The last block of a text, or all of a shorter one, with spaces after it.
class PaddedTail {
public:
    HWY_INLINE explicit PaddedTail(std::string_view text) noexcept
        : text_end_(text.data() + text.size()) {
        char* const end = bytes_.data() + Block::size;
        const Block spaces = Block::load(reinterpret_cast<const char*>(rows.space.bytes.data()));
        spaces.store(end);
        if (text.size() >= Block::size) {
            Block::load(text_end_ - Block::size).store(end - Block::size);
        } else if (text.size() >= SmallBlock::size) {
            copy_two_blocks(end - text.size(), text);
        } else {
            copy_short(end - text.size(), text);
        }
    }

    /// From any place up to the text's end.
    HWY_INLINE Block block_at(const char* at) const noexcept {
        const auto left = static_cast<std::size_t>(text_end_ - at);
        return Block::load(left >= Block::size ? at : bytes_.data() + Block::size - left);
    }

private:
    std::array<char, 2 * Block::size> bytes_;
    const char* text_end_;
};

#endif
