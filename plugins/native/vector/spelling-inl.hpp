/// Tells whether the text of a `RawJson` is one value.
class RawChecker : Scanner {
public:
    using Scanner::Scanner;

    bool is_json(std::string_view text) noexcept {
        const char* first = open(text);
        return first != nullptr && close(skip_any(first, 0));
    }
};

/// The scalars of a JsonSink.
class Spelling {
public:
    using DoubleRun = HWY_NAMESPACE::DoubleRun;

    HWY_INLINE Spelling(Call& call, Workspace& workspace) noexcept
        : output_(*call.output), workspace_(workspace) {}

    HWY_INLINE Output& output() noexcept { return output_; }

    HWY_INLINE static void copy_prefix(char* out, const Field& field) noexcept {
        for (std::size_t i = 0; i < field.prefix.size(); i += Block::size) {
            Block::load_aligned(&field.prefix[i]).store(out + i);
        }
    }

    HWY_INLINE static void copy_step(char* out, const Step& step) noexcept {
        constexpr std::size_t usual = 32;
        for (std::size_t i = 0; i < usual; i += Block::size) {
            Block::load_aligned(&step.text[i]).store(out + i);
        }
        std::memcpy(out + usual, &step.text[usual], Step::capacity - usual);
    }

    HWY_INLINE static char* integer(char* out, Integer value) noexcept {
        return not_null(write_integer(out, value));
    }

    HWY_INLINE static char* listed_integer(char* out, Integer value) noexcept {
        *out = '-';
        return not_null(write_any_length(out + (value.negative ? 1 : 0), value.magnitude));
    }

    HWY_INLINE static char* quoted_integer(char* out, Integer value) noexcept {
        *out = '"';
        out = write_integer(out + 1, value);
        *out = '"';
        return out + 1;
    }

    HWY_INLINE static char* real(char* out, float value) noexcept {
        return write_float(out, value);
    }
    HWY_NOINLINE static char* real(char* out, double value) noexcept {
        return write_double(out, value);
    }

    HWY_INLINE static char* tape_real(char* out, double value) noexcept {
        return write_double(out, value);
    }

    HWY_INLINE char* string(char* out, std::string_view text) {
        return write_string(output_, out, text);
    }

    /// A tape is padded, so a short string is one block whatever its length.
    HWY_INLINE char* tape_string(char* out, TapeNode string) {
        const std::string_view text = string.text();
        const Block block = Block::load(text.data());
        if (text.size() >= Block::size ||
            (!string.has(node::plain) && (block.special() & ((1U << text.size()) - 1)) != 0))
            [[unlikely]] {
            return string.has(node::plain) ? write_plain_string(output_, out, text)
                                           : write_any_string(output_, out, text);
        }
        *out = '"';
        block.store(out + 1);
        out[1 + text.size()] = '"';
        return not_null(out + text.size() + 2);
    }

    bool is_raw_json(std::string_view json, std::uint32_t room) noexcept {
        return RawChecker(workspace_, room).is_json(json);
    }

private:
    Output output_;
    Workspace& workspace_;
};
