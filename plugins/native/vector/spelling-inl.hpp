/// Tells whether the text of a `RawJson` is one value.
class RawChecker : Scanner {
public:
    using Scanner::Scanner;

    bool is_json(std::string_view text) noexcept {
        const char* first = open(text);
        return first != nullptr && close(skip_any(first, 0));
    }
};

/// The scalars of the SDK's JsonSink.
class Spelling {
public:
    using DoubleRun = HWY_NAMESPACE::DoubleRun;

    HWY_INLINE Spelling(Workspace& workspace, const jsonplug_direct_writing& writing) noexcept
        : output_(*writing.output), workspace_(workspace), writing_(writing) {}

    HWY_INLINE Output& output() noexcept { return output_; }

    HWY_INLINE static void copy_prefix(char* out, const direct::Field& field) noexcept {
        for (std::size_t i = 0; i < field.prefix.size(); i += Block::size) {
            Block::load_aligned(&field.prefix[i]).store(out + i);
        }
    }

    HWY_INLINE static char* integer(char* out, direct::Integer value) noexcept {
        return not_null(write_integer(out, value));
    }

    HWY_INLINE static char* listed_integer(char* out, direct::Integer value) noexcept {
        *out = '-';
        return not_null(write_any_length(out + (value.negative ? 1 : 0), value.magnitude));
    }

    HWY_INLINE static char* quoted_integer(char* out, direct::Integer value) noexcept {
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

    HWY_INLINE char* string(char* out, std::string_view text) noexcept {
        return write_string(output_, out, text);
    }

    char* raw(char* out, std::string_view json, std::uint32_t depth) noexcept {
        return RawChecker(workspace_, writing_.max_depth - depth).is_json(json)
                   ? output_.append(out, json)
                   : nullptr;
    }

    char* hand_back(char* out, const jsonplug_type& type, const void* object,
                    std::uint32_t depth) noexcept {
        output_.commit(out);
        return writing_.write_value(&writing_, &type, object, depth) ? output_.resume() : nullptr;
    }

protected:
    HWY_INLINE Workspace& workspace() const noexcept { return workspace_; }
    HWY_INLINE std::uint32_t max_depth() const noexcept { return writing_.max_depth; }

private:
    Output output_;
    Workspace& workspace_;
    const jsonplug_direct_writing& writing_;
};
