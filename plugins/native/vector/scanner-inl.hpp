/// Tokens and strings. A function that takes the position of a token returns the position after
/// it, or null to stop. Positions travel by value so that they stay in registers.
class Scanner {
public:
    Scanner(Workspace& workspace, std::uint32_t max_depth) noexcept
        : workspace_(workspace), max_depth_(max_depth) {}

    /// Returns the first token.
    HWY_INLINE const char* open(std::string_view text) noexcept {
        return source_.open(text, workspace_.source) ? skip_space(source_.begin()) : nullptr;
    }

    /// Whether the document ends where its value did.
    HWY_INLINE bool close(const char* end) noexcept {
        const bool is_whole = end == source_.end();
        if (source_.is_long()) [[unlikely]] {
            workspace_.source.trim();
            workspace_.text.trim();
        }
        return is_whole;
    }

protected:
    HWY_INLINE const Source& source() const noexcept { return source_; }
    HWY_INLINE Workspace& workspace() const noexcept { return workspace_; }

    HWY_INLINE const char* skip_space(const char* at) const noexcept {
        if (static_cast<unsigned char>(*at) > ' ') [[likely]] {
            return at;
        }
        if (*at == ' ' && static_cast<unsigned char>(at[1]) > ' ') [[likely]] {
            return at + 1;
        }
        return skip_long_space(at);
    }

    HWY_NOINLINE const char* skip_long_space(const char* at) const noexcept {
        for (;; at += Block::size) {
            if (const std::uint32_t stops = block_at(at).non_spaces(); stops != 0) {
                return at + lowest_bit(stops);
            }
        }
    }

    /// Where a line may start. Lines at one depth are indented alike, so the last length of white
    /// space there is tried first. The check is a predicted branch, and the next token need not
    /// wait for it.
    HWY_INLINE const char* skip_indentation(const char* at, std::uint32_t depth) noexcept {
        if (static_cast<unsigned char>(*at) > ' ') {
            return at;
        }
        std::uint8_t& length = indentation_[depth % indentation_.size()];
        const std::uint32_t stops = block_at(at).non_spaces();
        if (stops << (31 - length) == 1U << 31U) [[likely]] {
            return at + length;
        }
        if (stops == 0) {
            return skip_long_space(at + Block::size);
        }
        length = static_cast<std::uint8_t>(lowest_bit(stops));
        return at + length;
    }

    /// Returns the first token inside. `depth` counts what is open outside the bracket.
    HWY_INLINE const char* enter(const char* at, char bracket, std::uint32_t depth) noexcept {
        return *at == bracket && depth < max_depth_ ? skip_indentation(at + 1, depth + 1) : nullptr;
    }

    HWY_INLINE const char* leave(const char* at, char bracket, std::uint32_t depth) const noexcept {
        return *at == bracket && (!source_.is_last(at) || depth == 0) ? at + 1 : nullptr;
    }

    /// Moves to the token after a comma, or else to the one that stands in the comma's place.
    HWY_INLINE bool pass_comma(const char*& at, std::uint32_t depth) noexcept {
        if (*at != ',') {
            at = skip_indentation(at, depth);
            if (*at != ',') {
                return false;
            }
        }
        at = skip_indentation(at + 1, depth + 1);
        return true;
    }

    /// Returns the member's value.
    HWY_INLINE const char* pass_colon(const char* at) const noexcept {
        if (*at != ':') [[unlikely]] {
            at = skip_space(at);
            if (*at != ':') {
                return nullptr;
            }
        }
        return skip_space(at + 1);
    }

    HWY_INLINE const char* pass_null(const char* at) const noexcept {
        return has_four(at, "null") ? at + 4 : nullptr;
    }

    /// Has no branch on the value, which is seldom predictable.
    HWY_INLINE const char* pass_boolean(const char* at, bool& value) const noexcept {
        const std::size_t is_false = *at == 'f' ? 1 : 0;
        value = is_false == 0;
        at += is_false;
        return has_four(at, &"truealse"[4 * is_false]) ? at + 4 : nullptr;
    }

    /// The text lies in the document, or else in the workspace until the next string. Either
    /// way, `text_padding` bytes can be read at its start.
    HWY_INLINE const char* read_string(const char* at, std::string_view& text) noexcept {
        if (*at != '"') [[unlikely]] {
            return nullptr;
        }
        const char* const first = at + 1;
        at = skip_plain(first);
        if (*source_.window(at) == '"') [[likely]] {
            text = {source_.window(first), static_cast<std::size_t>(at - first)};
            return at + 1;
        }
        at = read_special_string(first, at);
        text = {special_text_.data, special_text_.size};
        return at;
    }

    HWY_INLINE const char* skip_string(const char* at) const noexcept {
        at = skip_plain(at + 1);
        return *source_.window(at) == '"' ? at + 1 : skip_special_string(at);
    }

    /// Checks all that reading would, but for the range of numbers.
    HWY_INLINE const char* skip_value(const char* at, std::uint32_t depth) noexcept {
        switch (*at) {
        case '"':
            return skip_string(at);
        case '{':
            return skip_object(at, depth);
        case '[':
            return skip_array(at, depth);
        case 'n':
            return pass_null(at);
        case 't':
            return has_four(at, "true") ? at + 4 : nullptr;
        case 'f':
            return has_four(at + 1, "alse") ? at + 5 : nullptr;
        default:
            return skip_number(source_, at);
        }
    }

    HWY_NOINLINE const char* skip_any(const char* at, std::uint32_t depth) noexcept {
        return skip_value(at, depth);
    }

    HWY_INLINE Block block_at(const char* at) const noexcept {
        return Block::load(source_.window(at));
    }

private:
    HWY_INLINE bool has_four(const char* at, const char* letters) const noexcept {
        return load_word<std::uint32_t>(source_.window(at)) == load_word<std::uint32_t>(letters);
    }

    /// Passes printable ASCII up to a quote or a backslash. Most strings end there. An unclosed
    /// one leads past the last byte, so look at the result through a window.
    HWY_INLINE const char* skip_plain(const char* at) const noexcept {
        for (;; at += Block::size) {
            if (const std::uint32_t stops = block_at(at).special(); stops != 0) [[likely]] {
                return at + lowest_bit(stops);
            }
        }
    }

    /// Passes valid UTF-8 up to a quote, a backslash or a control character. `keep` gets each
    /// block, and how much of it belongs to the run.
    template <class Keep>
    HWY_INLINE const char* skip_run(const char* at, Keep& keep) const noexcept {
        Block previous = Block::zeros();
        std::uint32_t previous_non_ascii = 0;
        for (;; at += Block::size) {
            const Block block = block_at(at);
            const std::uint32_t stops = block.escapable();
            const std::uint32_t non_ascii = block.non_ascii();
            // The stop itself is checked too, which catches a character that it cuts short.
            const std::uint32_t inside = stops ^ (stops - 1);
            if ((non_ascii | previous_non_ascii) != 0 &&
                (block.utf8_faults(previous) & inside) != 0) [[unlikely]] {
                return nullptr;
            }
            if (stops != 0) {
                return keep.add(block, lowest_bit(stops)) ? at + lowest_bit(stops) : nullptr;
            }
            if (!keep.add(block, Block::size)) [[unlikely]] {
                return nullptr;
            }
            previous = block;
            previous_non_ascii = non_ascii;
        }
    }

    /// The `Keep` of a string that is only checked.
    struct Discard {
        HWY_INLINE static bool add(const Block&, std::size_t) noexcept { return true; }
        HWY_INLINE static bool add(Unescaped) noexcept { return true; }
    };

    /// The `Keep` that gathers an unescaped string in a buffer.
    struct Collect {
        Buffer& buffer;
        std::size_t size;

        HWY_INLINE bool add(const Block& block, std::size_t count) noexcept {
            if (!buffer.reserve(size + Block::size)) [[unlikely]] {
                return false;
            }
            block.store(buffer.data() + size);
            size += count;
            return true;
        }
        HWY_INLINE bool add(Unescaped character) noexcept {
            if (!buffer.reserve(size + sizeof character.bytes)) [[unlikely]] {
                return false;
            }
            store_word(buffer.data() + size, character.bytes);
            size += character.size;
            return true;
        }
    };

protected:
    /// Passes the rest of a string, from the start of a character.
    template <class Keep>
    HWY_INLINE const char* finish_string(const char* at, Keep& keep) const noexcept {
        while ((at = skip_run(at, keep)) != nullptr) {
            const char* text = source_.window(at);
            if (*text != '\\') {
                return *text == '"' ? at + 1 : nullptr;
            }
            // Where writers escape all that is not ASCII, one \u mostly follows another.
            for (bool goes_on = true; goes_on;) {
                const Unescaped character = unescape(text);
                if (character.consumed == 0 || !keep.add(character)) [[unlikely]] {
                    return nullptr;
                }
                at += character.consumed;
                if (character.size == 1) {
                    break;
                }
                text = source_.window(at);
                if (text[0] == ' ' && text[1] == '\\') {
                    if (!keep.add(Unescaped{' ', 1, 1})) [[unlikely]] {
                        return nullptr;
                    }
                    ++at;
                    ++text;
                }
                if (*text == '"') {
                    return at + 1;
                }
                goes_on = *text == '\\';
            }
        }
        return nullptr;
    }

private:
    HWY_NOINLINE const char* skip_special_string(const char* at) const noexcept {
        Discard discard;
        return finish_string(at, discard);
    }

    HWY_NOINLINE const char* read_special_string(const char* first, const char* at) noexcept {
        Discard discard;
        at = skip_run(at, discard);
        if (at == nullptr) {
            return nullptr;
        }
        Collect collect{workspace_.text, static_cast<std::size_t>(at - first)};
        if (*source_.window(at) == '"') {
            special_text_ = {source_.window(first), collect.size};
            return at + 1;
        }
        if (!collect.buffer.reserve(collect.size + 1)) {
            return nullptr;
        }
        std::memcpy(collect.buffer.data(), first, collect.size);
        at = finish_string(at, collect);
        special_text_ = {collect.buffer.data(), collect.size};
        return at;
    }

    HWY_NOINLINE const char* skip_array(const char* at, std::uint32_t depth) noexcept {
        at = enter(at, '[', depth);
        if (at != nullptr && *at != ']') {
            do {
                at = skip_value(at, depth + 1);
            } while (at != nullptr && pass_comma(at, depth));
        }
        return at != nullptr ? leave(at, ']', depth) : nullptr;
    }

    HWY_NOINLINE const char* skip_object(const char* at, std::uint32_t depth) noexcept {
        at = enter(at, '{', depth);
        if (at != nullptr && *at != '}') {
            do {
                if (*at != '"' || (at = skip_string(at)) == nullptr ||
                    (at = pass_colon(at)) == nullptr) [[unlikely]] {
                    return nullptr;
                }
                at = skip_value(at, depth + 1);
            } while (at != nullptr && pass_comma(at, depth));
        }
        return at != nullptr ? leave(at, '}', depth) : nullptr;
    }

    Source source_;
    Workspace& workspace_;
    std::uint32_t max_depth_;
    std::array<std::uint8_t, 16> indentation_{};
    // Set by `read_special_string`.
    jsonplug_chars special_text_;
};
