// JSON's punctuation and layout. Include it as writer-inl.hpp says.

/// A TokenSink for JSON text, over a class that spells the scalars:
///
///     Output& output();
///     char* integer(char* out, Integer);        // Each has Output::value_room bytes at `out`,
///     char* real(char* out, float or double);   // and reserves any more by itself.
///     char* string(char* out, std::string_view);
///
/// That class may also have the optional members of a sink, and a quicker way to copy all the
/// bytes of `field.prefix`:
///
///     static void copy_prefix(char* out, const Field& field);
template <class Spelling, bool IsPretty = false> class JsonSink : public Spelling {
    using Container = direct::Container;
    using Output = direct::Output;

    struct Compact {};
    struct Indented {
        /// The spaces before each member.
        std::size_t width;
    };

public:
    using Out = char*;
    using Scope = std::conditional_t<IsPretty, Indented, Compact>;
    static constexpr bool needs_counts = false;

    template <class... Arguments>
    [[gnu::always_inline]] explicit JsonSink(Arguments&&... arguments) noexcept
        : Spelling(std::forward<Arguments>(arguments)...) {}

    /// The position for a document's value, or null without memory.
    [[gnu::always_inline]] char* start(std::uint32_t indent = 0) noexcept {
        indent_ = indent;
        return this->output().reserve(this->output().cursor(), Output::value_room);
    }

    [[gnu::always_inline]] static char* null(char* out) noexcept { return direct::write_null(out); }

    [[gnu::always_inline]] static char* boolean(char* out, bool value) noexcept {
        return direct::write_boolean(out, value);
    }

    [[gnu::always_inline]] static char* empty_array(char* out) noexcept {
        out[0] = '[';
        out[1] = ']';
        return out + 2;
    }

    [[gnu::always_inline]] char* open(char* out, Container kind, Scope& scope, std::size_t,
                                      std::uint32_t depth) noexcept {
        if constexpr (IsPretty) {
            scope.width = (std::size_t{depth} + 1) * indent_;
        }
        return separate(out, static_cast<char>(kind), scope);
    }

    [[gnu::always_inline]] static char* begin_element(char* out, Scope&) noexcept { return out; }

    /// A copy of fixed size is a store or two, whatever the name's length.
    [[gnu::always_inline]] char* field_key(char* out, Scope&, const direct::Node& record,
                                           const direct::Field& field) noexcept {
        const std::size_t size = field.prefix_size;
        if (size == 0) [[unlikely]] {
            return long_key(out, record.prefixes[field.index]);
        }
        if constexpr (requires { &Spelling::copy_prefix; }) {
            Spelling::copy_prefix(out, field);
        } else {
            std::memcpy(out, field.prefix.data(), direct::Field::prefix_capacity);
        }
        return direct::not_null(after_colon(out + size));
    }

    char* map_key(char* out, Scope&, const jsonplug_type&, std::string_view key) noexcept {
        out = this->string(out, key);
        out = out != nullptr ? this->output().reserve(out, member_room) : nullptr;
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out = ':';
        return after_colon(out + 1);
    }

    /// Every value is followed by a comma, and the closing bracket takes the place of the last.
    [[gnu::always_inline]] char* end_value(char* out, Scope& scope) noexcept {
        return separate(out, ',', scope);
    }

    [[gnu::always_inline]] char* close(char* out, Container kind, Scope& scope) const noexcept {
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
        *out = direct::closing_bracket(kind);
        return direct::not_null(out + 1);
    }

private:
    /// A separator, a short key, a space and a value.
    static constexpr std::size_t member_room =
        2 + direct::Field::prefix_capacity + Output::value_room;

    /// Writes a bracket or a comma and any line break, and makes room for the member that follows.
    [[gnu::always_inline]] char* separate(char* out, char separator, Scope scope) noexcept {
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
        return direct::not_null(out + line_start);
    }

    [[gnu::always_inline]] static char* after_colon(char* out) noexcept {
        if constexpr (IsPretty) {
            *out++ = ' ';
        }
        return out;
    }

    /// For a key that does not fit Field::prefix.
    [[gnu::noinline]] char* long_key(char* out, std::string_view prefix) noexcept {
        out = this->output().reserve(out, prefix.size() + member_room);
        return out != nullptr ? after_colon(std::copy(prefix.begin(), prefix.end(), out)) : nullptr;
    }

    std::uint32_t indent_ = 0;
};

/// Writes a whole document with a PlanWriter over a JsonSink.
template <class Writer>
[[gnu::always_inline]] inline bool write_json(Writer& writer, const direct::Node& root,
                                              const void* object,
                                              std::uint32_t indent = 0) noexcept {
    char* out = writer.sink().start(indent);
    return out != nullptr && writer.sink().output().commit(writer.write_root(root, out, object));
}
