// JSON's punctuation and layout. Include it as writer-inl.hpp says.

/// A TokenSink for JSON text, over a class that spells the scalars:
///
///     Output& output();
///     char* integer(char* out, Integer);        // Each has Output::value_room bytes at `out`,
///     char* real(char* out, float or double);   // and reserves any more by itself.
///     char* string(char* out, std::string_view);
///
/// It is made from the call, and may also have the short cuts of a sink, and these:
///
///     static void copy_prefix(char* out, const Field& field);   // All bytes of `field.prefix`.
///     static void copy_step(char* out, const Step& step);       // Likewise.
///     bool is_raw_json(std::string_view, std::uint32_t room);
template <class Spelling, bool IsPretty = false> class JsonSink : public Spelling {
    struct Compact {};
    struct Indented {
        /// The spaces before each member.
        std::size_t width;
    };

public:
    using Out = char*;
    using Scope = std::conditional_t<IsPretty, Indented, Compact>;

    template <class... Arguments>
    JSONPLUG_ALWAYS_INLINE explicit JsonSink(Call& call, Arguments&&... arguments) noexcept
        : Spelling(call, std::forward<Arguments>(arguments)...), call_(call) {}

    /// The position for a document's value, or null without memory.
    JSONPLUG_ALWAYS_INLINE char* start() {
        indent_ = IsPretty ? call_.indent : 0;
        return this->output().reserve(this->output().cursor(), Output::value_room);
    }

    JSONPLUG_ALWAYS_INLINE static char* null(char* out) { return write_null(out); }

    JSONPLUG_ALWAYS_INLINE static char* boolean(char* out, bool value) {
        return write_boolean(out, value);
    }

    JSONPLUG_ALWAYS_INLINE static char* empty_array(char* out) {
        out[0] = '[';
        out[1] = ']';
        return out + 2;
    }

    JSONPLUG_ALWAYS_INLINE char* open(char* out, Container kind, Scope& scope, std::size_t,
                                      std::uint32_t depth) {
        if constexpr (IsPretty) {
            scope.width = (std::size_t{depth} + 1) * indent_;
        }
        return separate(out, static_cast<char>(kind), scope);
    }

    JSONPLUG_ALWAYS_INLINE static char* begin_element(char* out, Scope&) { return out; }

    JSONPLUG_ALWAYS_INLINE char* field_key(char* out, Scope& scope, const Field& field) {
        return field.prefix_size != 0 ? plain_key(out, scope, field)
                                      : long_key(out, field.json_key);
    }

    /// A copy of fixed size is a store or two, whatever the name's length.
    JSONPLUG_ALWAYS_INLINE static char* plain_key(char* out, Scope&, const Field& field) {
        const std::size_t size = field.prefix_size;
        if constexpr (requires { &Spelling::copy_prefix; }) {
            Spelling::copy_prefix(out, field);
        } else {
            std::memcpy(out, field.prefix.data(), Field::prefix_capacity);
        }
        return not_null(after_colon(out + size));
    }

    JSONPLUG_ALWAYS_INLINE char* step(char* out, const Step& step)
        requires(!IsPretty)
    {
        out = this->output().reserve(out, Step::capacity + Output::value_room);
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        const std::size_t size = step.size;
        if constexpr (requires { &Spelling::copy_step; }) {
            Spelling::copy_step(out, step);
        } else {
            std::memcpy(out, step.text.data(), Step::capacity);
        }
        return not_null(out + size);
    }

    char* map_key(char* out, Scope&, std::string_view key, bool) {
        out = this->string(out, key);
        out = out != nullptr ? this->output().reserve(out, member_room) : nullptr;
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out = ':';
        return after_colon(out + 1);
    }

    JSONPLUG_ALWAYS_INLINE char* tape_key(char* out, TapeNode key)
        requires requires { &Spelling::tape_string; }
    {
        out = this->tape_string(out, key);
        out = out != nullptr ? this->output().reserve(out, member_room) : nullptr;
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out = ':';
        return not_null(after_colon(out + 1));
    }

    char* raw(char* out, std::string_view json, std::uint32_t depth) {
        const std::uint32_t room = call_.max_depth - depth;
        if constexpr (requires { &Spelling::is_raw_json; }) {
            return this->is_raw_json(json, room) ? this->output().append(out, json) : nullptr;
        } else {
            return call_.is_raw_json(json, room) ? this->output().append(out, json) : nullptr;
        }
    }

    /// The text is never in memory all at once.
    char* base64(char* out, std::string_view bytes) {
        *out++ = '"';
        while (out != nullptr && !bytes.empty()) {
            const std::string_view piece = bytes.substr(0, Output::piece / 4 * 3);
            const Text text = call_.spell(Item::bytes(piece));
            out = text.exists() ? this->output().append(out, text) : nullptr;
            bytes.remove_prefix(piece.size());
        }
        return out != nullptr ? this->output().put(out, '"') : nullptr;
    }

    /// Every value is followed by a comma, and the closing bracket takes the place of the last.
    JSONPLUG_ALWAYS_INLINE char* end_value(char* out, Scope& scope) {
        return separate(out, ',', scope);
    }

    JSONPLUG_ALWAYS_INLINE char* close(char* out, Container kind, Scope& scope) const {
        if constexpr (IsPretty) {
            out -= scope.width + 1;
            if (out[-1] == ',') {
                // The line break moves to the comma's place, and fewer of the spaces stay.
                out[-1] = '\n';
                out[0] = ' ';
                out += scope.width - indent_;
            }
        } else {
            out -= out[-1] == ',' ? 1 : 0;
        }
        *out = closing_bracket(kind);
        return not_null(out + 1);
    }

protected:
    /// For a key that does not fit Field::prefix.
    JSONPLUG_NOINLINE char* long_key(char* out, std::string_view prefix) {
        out = this->output().reserve(out, prefix.size() + member_room);
        return out != nullptr ? after_colon(std::copy(prefix.begin(), prefix.end(), out)) : nullptr;
    }

private:
    /// A separator, a short key, a space and a value.
    static constexpr std::size_t member_room = 2 + Field::prefix_capacity + Output::value_room;

    /// Writes a bracket or a comma and any line break, and makes room for the member that follows.
    JSONPLUG_ALWAYS_INLINE char* separate(char* out, char separator, Scope scope) {
        std::size_t line_start = 0;
        if constexpr (IsPretty) {
            line_start = 1 + scope.width;
        }
        out = this->output().reserve(out, line_start + member_room);
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out++ = separator;
        if constexpr (IsPretty) {
            // As with keys, the usual widths are a store of fixed size.
            constexpr std::size_t usual = 32;
            *out = '\n';
            std::memset(out + 1, ' ', usual);
            if (scope.width > usual) [[unlikely]] {
                std::memset(out + 1, ' ', scope.width);
            }
        }
        return not_null(out + line_start);
    }

    JSONPLUG_ALWAYS_INLINE static char* after_colon(char* out) {
        if constexpr (IsPretty) {
            *out++ = ' ';
        }
        return out;
    }

    Call& call_;
    std::uint32_t indent_ = 0;
};

/// Writes a whole document with a PlanWriter over a JsonSink.
template <class Writer>
JSONPLUG_ALWAYS_INLINE inline bool write_json(Writer& writer, const Node& root,
                                              const void* object) {
    char* out = writer.sink().start();
    return out != nullptr && writer.sink().output().commit(writer.write_root(root, out, object));
}
