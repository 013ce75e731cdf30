/// Reads any value onto a tape, in one pass. Only arrays, objects and unusual tokens cost a call.
class TapeReader : Scanner {
public:
    TapeReader(const Scanner& scanner, const TapeFiller& tape) noexcept
        : Scanner(scanner), tape_(tape) {}
    /// Returns the position after the value.
    HWY_INLINE const char* read(const char* at, std::uint32_t depth) noexcept {
        // Few tapes are twice as long as their text, and pages that stay untouched cost nothing.
        const auto text_size = static_cast<std::size_t>(source().end() - at);
        Word* out = tape_.start(depth == 0 ? words_for(2 * text_size) : 0);
        return out != nullptr && put_value(at, out, depth) ? at : nullptr;
    }

private:
    // An inlined function moves both cursors, and returns false to stop. Any other takes them by
    // value and returns them in two registers, with a null `at` to stop.
    struct Cursors {
        const char* at;
        Word* out;
    };

    HWY_INLINE static bool adopt(Cursors moved, const char*& at, Word*& out) noexcept {
        at = moved.at;
        out = moved.out;
        return at != nullptr;
    }

    HWY_INLINE static void put(Word*& out, unsigned kind, Word word) noexcept {
        out[0] = node_head(kind, sizeof word);
        out[1] = word;
        out += 2;
    }

    HWY_INLINE static char* text_of(Word* node) noexcept {
        return reinterpret_cast<char*>(node + 1);
    }

    HWY_INLINE static void end_text(Word*& out, unsigned kind, std::size_t size) noexcept {
        *out = node_head(kind, size);
        out += 1 + words_for(size);
    }

    HWY_INLINE bool put_value(const char*& at, Word*& out, std::uint32_t depth) noexcept {
        const char first = *at;
        if (first == '"') {
            std::string_view text;
            return put_string(at, out, text);
        }
        if (first <= '9') {
            return put_number(at, out);
        }
        if (first == '{') {
            return adopt(put_object(at, out, depth), at, out);
        }
        if (first == '[') {
            return adopt(put_array(at, out, depth), at, out);
        }
        if (first == 'n') {
            *out++ = node::null;
            at = pass_null(at);
        } else {
            bool truth = false;
            at = pass_boolean(at, truth);
            *out++ = truth ? node::true_value : node::false_value;
        }
        return at != nullptr;
    }

    HWY_NOINLINE Cursors put_array(const char* at, Word* out, std::uint32_t depth) noexcept {
        if ((at = enter(at, '[', depth)) == nullptr) [[unlikely]] {
            return {};
        }
        const std::size_t place = tape_.place_of(out);
        std::size_t count = 0;
        out += 2;
        if (*at != ']') {
            do {
                if (!tape_.reserve(out) || !put_value(at, out, depth + 1)) [[unlikely]] {
                    return {};
                }
                ++count;
            } while (pass_comma(at, depth));
        }
        if (!tape_.close(out, place, node::array, count)) [[unlikely]] {
            return {};
        }
        return {leave(at, ']', depth), out};
    }

    HWY_NOINLINE Cursors put_object(const char* at, Word* out, std::uint32_t depth) noexcept {
        if ((at = enter(at, '{', depth)) == nullptr) [[unlikely]] {
            return {};
        }
        const std::size_t place = tape_.place_of(out);
        std::size_t count = 0;
        unsigned kind = node::object;
        out += 2;
        if (*at != '}') {
            KeyFilter filter;
            auto history = KeySizes::start(depth);
            do {
                std::string_view key;
                if (*at != '"' || !tape_.reserve(out) || !put_key(at, out, key, history))
                    [[unlikely]] {
                    return {};
                }
                kind |= tape_.check_key(filter, place, count++, key);
                if ((at = pass_colon(at)) == nullptr || !put_value(at, out, depth + 1))
                    [[unlikely]] {
                    return {};
                }
            } while (pass_comma(at, depth));
        }
        if (!tape_.close(out, place, kind, count)) [[unlikely]] {
            return {};
        }
        return {leave(at, '}', depth), out};
    }

    /// As `put_string`. The way from one token to the next is what limits the speed, and a right
    /// guess takes the search for the quote out of it.
    HWY_INLINE bool put_key(const char*& at, Word*& out, std::string_view& text,
                            KeySizes::History& history) noexcept {
        const char* const first = source().window(at + 1);
        const Block block = Block::load(first);
        const std::size_t size = workspace().key_sizes.guess(history);
        if (block.special() << (31 - size) == 1U << 31U && first[size] == '"') [[likely]] {
            block.store(text_of(out));
            text = {first, size};
            at += size + 2;
            end_text(out, plain_string, size);
        } else if (put_string(at, out, text)) {
            workspace().key_sizes.correct(history, text.size());
        } else {
            return false;
        }
        history = KeySizes::after(history, text.size());
        return true;
    }

    /// It leaves room for a short value. Eight bytes can be read at `text`.
    HWY_INLINE bool put_string(const char*& at, Word*& out, std::string_view& text) noexcept {
        const char* const first = source().window(at + 1);
        const Block block = Block::load(first);
        block.store(text_of(out));
        if (const std::uint32_t stops = block.special();
            stops != 0 && first[lowest_bit(stops)] == '"') [[likely]] {
            text = {first, lowest_bit(stops)};
            at += text.size() + 2;
            end_text(out, plain_string, text.size());
            return true;
        }
        const std::size_t place = tape_.place_of(out);
        if (!adopt(put_other_string(at + 1, out), at, out)) [[unlikely]] {
            return false;
        }
        text = TapeNode(tape_.at(place)).text();
        return true;
    }

    /// Takes a string's bytes from the scanner, and puts them after the head at `node`.
    struct Append {
        TapeFiller& tape;
        Word* node;
        std::size_t size;

        HWY_INLINE bool add(const Block& block, std::size_t count) noexcept {
            if (!tape.reserve(node, 1 + size / sizeof *node)) [[unlikely]] {
                return false;
            }
            block.store(text_of(node) + size);
            size += count;
            return true;
        }
        HWY_INLINE bool add(Unescaped character) noexcept {
            if (!tape.reserve(node, 1 + size / sizeof *node)) [[unlikely]] {
                return false;
            }
            store_word(text_of(node) + size, character.bytes);
            size += character.size;
            return true;
        }
    };

    /// A long string, or one with more than printable ASCII.
    HWY_NOINLINE Cursors put_other_string(const char* first, Word* out) noexcept {
        Append append{tape_, out, 0};
        const char* at = first;
        std::uint32_t stops = 0;
        while (stops == 0) {
            const Block block = block_at(at);
            stops = block.special();
            const std::size_t count = stops == 0 ? Block::size : lowest_bit(stops);
            if (!append.add(block, count)) [[unlikely]] {
                return {};
            }
            at += count;
        }
        at = *source().window(at) == '"' ? at + 1 : finish_string(at, append);
        if (at == nullptr) [[unlikely]] {
            return {};
        }
        // Any escape is longer than what it stands for.
        const bool is_plain = first + append.size + 1 == at;
        end_text(append.node, is_plain ? plain_string : unsigned{node::string}, append.size);
        return {tape_.reserve(append.node) ? at : nullptr, append.node};
    }

    HWY_INLINE bool put_number(const char*& at, Word*& out) noexcept {
        const char* const text = source().window(at);
        const bool negative = *text == '-';
        const char* first = text;
        if (negative) {
            keep_branch();
            ++first;
        }
        // A loop is predicted for few digits, and beats arithmetic. Up to 18 fit std::int64_t.
        const char* end = first;
        std::uint64_t whole = 0;
        for (; end < first + 4 && is_digit(*end); ++end) {
            whole = 10 * whole + static_cast<unsigned>(*end - '0');
        }
        if (is_digit(*end)) {
            const DigitRun run = read_digits(first);
            whole = run.value;
            end = first + run.count;
        }
        const auto count = static_cast<std::size_t>(end - first);
        if (count - 1 >= 18 || (*first == '0' && count > 1)) [[unlikely]] {
            return adopt(put_other_number(at, out), at, out);
        }
        if (*end == '.') {
            const auto [fraction, decimals] = read_digits(end + 1);
            end += 1 + decimals;
            if (decimals == 0 || count + decimals > 19 || is_exponent_mark(*end)) [[unlikely]] {
                return adopt(put_other_number(at, out), at, out);
            }
            const std::uint64_t digits = whole * powers_of_ten[decimals] + fraction;
            Word bits = Word{negative} << 63U;
            if (digits != 0 && (digits >= powers_of_ten[ExactNumber::most_of_double] ||
                                !round_clear_case(digits, -static_cast<std::int64_t>(decimals),
                                                  negative, &bits))) [[unlikely]] {
                return adopt(put_other_number(at, out), at, out);
            }
            put(out, node::real, bits);
        } else if (is_exponent_mark(*end)) [[unlikely]] {
            return adopt(put_other_number(at, out), at, out);
        } else {
            put(out, node::int64, negative ? 0 - whole : whole);
        }
        at += end - text;
        return true;
    }

    HWY_NOINLINE Cursors put_other_number(const char* at, Word* out) noexcept {
        const bool negative = *at == '-';
        const char* const first = at + (negative ? 1 : 0);
        const char* end = skip_digits(source(), first);
        if (end == first || *first == '0' || *end == '.' || is_exponent_mark(*end)) {
            *out = node_head(node::real, sizeof(double));
            end = read_number<double>(source(), at, out + 1);
            return end != nullptr && keeps_digits({at, end}, TapeNode(out).real())
                       ? put_digits(node::number, at, end, out)
                       : Cursors{end, out + 2};
        }
        std::uint64_t magnitude = 0;
        if (std::from_chars(first, end, magnitude).ec == std::errc() &&
            (!negative || magnitude <= std::uint64_t{1} << 63U)) {
            put(out, negative || magnitude <= INT64_MAX ? node::int64 : node::uint64,
                negative ? 0 - magnitude : magnitude);
            return {end, out};
        }
        return put_digits(node::big_integer, at, end, out);
    }

    Cursors put_digits(unsigned kind, const char* at, const char* end, Word* out) noexcept {
        const auto size = static_cast<std::size_t>(end - at);
        if (!tape_.reserve(out, words_for(size))) {
            return {};
        }
        std::memcpy(text_of(out), at, size);
        end_text(out, kind, size);
        return {end, out};
    }

    static constexpr unsigned plain_string = unsigned{node::string} | node::plain;
    static_assert(2 * (1 + words_for(Block::size)) <= TapeFiller::step);

    TapeFiller tape_;
};
