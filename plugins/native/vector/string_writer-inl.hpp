// Strings are copied, searched for what needs an escape, and checked as UTF-8, all in one pass.

/// Copies a text of at least one block while it is plain, and returns how far that is known.
HWY_INLINE std::size_t copy_blocks(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - WideBlock::size;
    std::size_t done = 0;
    for (; done < last; done += WideBlock::size) {
        const WideBlock block = WideBlock::load(text.data() + done);
        block.store(out + done);
        if (block.special() != 0) {
            return done;
        }
    }
    const WideBlock block = WideBlock::load(text.data() + last);
    block.store(out + last);
    return block.special() != 0 ? done : text.size();
}

/// The block at `text` has been stored at `out`, and is put right. Returns the end of its first
/// `size` bytes, which have all the escapes. Without a `tail`, two blocks can be read at `text`.
HWY_INLINE char* escape_block(char* out, const PaddedTail* tail, const char* text, std::size_t size,
                              WideBlock::Bits escapes) noexcept {
    std::size_t done = 0;
    do {
        const std::size_t next = lowest_bit(escapes);
        out = write_escape(out + (next - done), text[next]);
        done = next + 1;
        (tail != nullptr ? tail->block_at(text + done) : WideBlock::load(text + done)).store(out);
        escapes &= escapes - 1;
    } while (escapes != 0);
    return out + (size - done);
}

/// Writes the rest of a string and its closing quote. `text` starts a character.
HWY_NOINLINE char* write_special(Output& output, char* out, std::string_view text) {
    // There is always room for the rest as it is, and for one block of nothing but escapes.
    constexpr std::size_t spare = 8 * WideBlock::size;
    if ((out = output.reserve(out, text.size() + spare)) == nullptr) [[unlikely]] {
        return nullptr;
    }
    const PaddedTail tail(text);
    const char* at = text.data();
    std::size_t left = text.size();
    WideBlock previous = WideBlock::zeros();
    WideBlock::Bits faults = 0;
    for (; left >= WideBlock::size; left -= WideBlock::size, at += WideBlock::size) {
        const WideBlock block = WideBlock::load(at);
        faults |= block.utf8_faults(previous);
        previous = block;
        block.store(out);
        const WideBlock::Bits escapes = block.escapable();
        if (escapes == 0) [[likely]] {
            out += WideBlock::size;
            continue;
        }
        out = left >= 2 * WideBlock::size ? escape_block(out, nullptr, at, WideBlock::size, escapes)
                                          : escape_block(out, &tail, at, WideBlock::size, escapes);
        if ((out = output.reserve(out, left + spare)) == nullptr) [[unlikely]] {
            return nullptr;
        }
    }
    // The last block ends in at least one space, which shows up a character that is cut short.
    const WideBlock block = tail.block_at(at);
    block.store(out);
    const WideBlock::Bits escapes = block.escapable();
    out = escapes == 0 ? out + left : escape_block(out, &tail, at, left, escapes);
    *out = '"';
    return (faults | block.utf8_faults(previous)) == 0 ? out + 1 : nullptr;
}

HWY_NOINLINE char* write_without_room(Output& output, char* out, std::string_view text);

HWY_NOINLINE char* write_long_string(Output& output, char* out, std::string_view text) {
    if (!output.has_room(out, text.size() + 1)) [[unlikely]] {
        return write_without_room(output, out, text);
    }
    const std::size_t done = copy_blocks(out, text);
    out += done;
    if (done != text.size()) {
        return write_special(output, out, {text.data() + done, text.size() - done});
    }
    *out = '"';
    return out + 1;
}

/// A long text goes in pieces, whose closing quotes are taken back. So a stream needs no buffer of
/// its size.
HWY_NOINLINE char* write_without_room(Output& output, char* out, std::string_view text) {
    while (text.size() > 2 * Output::piece) {
        std::size_t size = Output::piece;
        for (int step = 0; step < 3 && is_continuation(text[size]); ++step) {
            --size;
        }
        if ((out = write_long_string(output, out, text.substr(0, size))) == nullptr) {
            return nullptr;
        }
        --out;
        text.remove_prefix(size);
    }
    out = output.reserve(out, text.size() + 1);
    return out != nullptr ? write_long_string(output, out, text) : nullptr;
}

/// For a text that is known to be valid, and to need no escape.
HWY_NOINLINE char* write_plain_string(Output& output, char* out, std::string_view text) {
    *out = '"';
    out = output.append(out + 1, text);
    return out != nullptr ? output.put(out, '"') : nullptr;
}

/// It needs Output::value_room bytes. Null for invalid UTF-8, or without memory.
HWY_INLINE char* write_string(Output& output, char* out, std::string_view text) {
    static_assert(longest_brief + 2 <= Output::value_room);
    *out++ = '"';
    if (text.size() > longest_brief) [[unlikely]] {
        return write_long_string(output, out, text);
    }
    if (!copy_brief(out, text)) [[unlikely]] {
        return write_special(output, out, text);
    }
    out[text.size()] = '"';
    return not_null(out + text.size() + 1);
}

/// `write_string` as a call, for rare callers.
HWY_NOINLINE char* write_any_string(Output& output, char* out, std::string_view text) {
    return write_string(output, out, text);
}
