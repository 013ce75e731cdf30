#pragma once

#include <jsonplug/codec/output.hpp>
#include <jsonplug/codec/tokens.hpp>
#include <jsonplug/sdk/format/codec.hpp>

#include <jsonplug/sdk/output.h>

#include <cmath>

namespace jsonplug::sdk::format {

namespace detail {

template <class Encoder> JSONPLUG_ALWAYS_INLINE inline bool takes_real(double value) noexcept {
    return (Encoder::forms & takes_non_finite) != 0 || std::isfinite(value);
}

/// Gives a sink its `DoubleRun`, unless the encoder keeps the document and so has a state.
template <class Encoder> struct Runs {
    /// Lets the writer do a list of points in one loop.
    class DoubleRun {
    public:
        DoubleRun(const void* first, std::size_t /*count*/) noexcept
            : next_(static_cast<const double*>(first)) {}

        JSONPLUG_ALWAYS_INLINE char* write_next(char* out) {
            const double value = *next_++;
            return takes_real<Encoder>(value) ? Encoder().write(out, Item::double_real(value))
                                              : nullptr;
        }

    private:
        const double* next_;
    };
};

template <KeepsDocument Encoder> struct Runs<Encoder> {};

} // namespace detail

/// A format's encoder as the plan writer's sink of tokens. Each key and each `begin_element` makes
/// room for the value that follows, so that only a long text needs more.
template <class Format> class TokenSink : public detail::Runs<typename Format::Encoder> {
    using Encoder = typename Format::Encoder;
    /// Whether items go straight into core's buffer.
    static constexpr bool is_flat = !KeepsDocument<Encoder>;
    static constexpr std::size_t short_text = codec::utf8_spill;
    /// Also enough for both items of an empty array.
    static constexpr std::size_t value_room =
        Encoder::item_room + std::max(short_text, Encoder::item_room);

public:
    using Out = char*;
    /// A container whose count is unknown starts as an empty one, and is corrected at its end.
    struct Scope {
        std::size_t count;
        /// The offset of such a start, and its size. Else the size is 0.
        std::size_t start;
        std::size_t start_size;
    };

    TokenSink(Encoder& encoder, jsonplug_output& output) noexcept
        : encoder_(encoder), output_(output), first_(output.cursor), end_(output.end) {}

    /// The position of the document's first item.
    Out start() {
        encoder_.refusal_kind = 0;
        if constexpr (!is_flat) {
            encoder_.start();
        }
        return reserve(first_, value_room);
    }

    /// Gives the output back to core.
    bool finish(Out out) {
        if (out == nullptr) {
            return false;
        }
        output_.cursor = out;
        if constexpr (!is_flat) {
            const std::string_view document = encoder_.finish();
            return jsonplug_append(&output_, document.data(), document.size());
        }
        return true;
    }

    JSONPLUG_ALWAYS_INLINE Out null(Out out) { return write(out, Item::null()); }

    JSONPLUG_ALWAYS_INLINE Out boolean(Out out, bool value) {
        return write(out, Item::boolean(value));
    }

    JSONPLUG_ALWAYS_INLINE Out item(Out out, const Item& value) { return write(out, value); }

    Out mark(Out out, std::uint8_t number)
        requires requires(Encoder& encoder) { encoder.write_mark(out, number); }
    {
        out = reserve(out, Encoder::item_room + value_room);
        return out != nullptr ? encoder_.write_mark(out, number) : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE Out integer(Out out, codec::Integer value) {
        return write(
            out, Item::integer(value.magnitude, value.negative ? JSONPLUG_ITEM_IS_NEGATIVE : 0));
    }

    JSONPLUG_ALWAYS_INLINE Out real(Out out, float value) {
        return detail::takes_real<Encoder>(value) ? write(out, Item::single(value)) : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE Out real(Out out, double value) {
        return detail::takes_real<Encoder>(value) ? write(out, Item::double_real(value)) : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE Out string(Out out, std::string_view text) {
        if constexpr (is_flat && StartsTexts<Encoder>) {
            if (text.size() >= short_text) {
                out = reserve(out, value_room + text.size());
            }
            out = out != nullptr ? encoder_.start_text(out, text.size()) : nullptr;
            return out != nullptr ? codec::put_utf8(out, text) : nullptr;
        } else {
            return codec::is_utf8(text) ? write(out, Item::string(text)) : nullptr;
        }
    }

    JSONPLUG_ALWAYS_INLINE Out open(Out out, codec::Container kind, Scope& scope, std::size_t count,
                                    std::uint32_t /*depth*/) {
        const bool is_known = !is_flat || count != codec::unknown_count;
        const Out after = write(out, start_of(kind, is_known ? count : 0));
        if (!is_known) {
            scope = {0, static_cast<std::size_t>(out - first_),
                     static_cast<std::size_t>(after - out)};
        }
        return after;
    }

    JSONPLUG_ALWAYS_INLINE Out empty_array(Out out) {
        out = write(out, Item::array(0));
        return out != nullptr ? write(out, Item::end()) : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE Out begin_element(Out out, Scope& /*scope*/) {
        return is_flat ? reserve(out, value_room) : out;
    }

    JSONPLUG_ALWAYS_INLINE static Out end_value(Out out, Scope& scope) {
        ++scope.count;
        return out;
    }

    JSONPLUG_ALWAYS_INLINE Out close(Out out, [[maybe_unused]] codec::Container kind,
                                     [[maybe_unused]] Scope& scope) {
        if constexpr (is_flat) {
            out = reserve(out, 2 * Encoder::item_room);
            if (out != nullptr && scope.start_size != 0) {
                out = correct_start(out, start_of(kind, scope.count), scope);
            }
        }
        return out != nullptr ? write(out, Item::end()) : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE Out field_key(Out out, Scope& /*scope*/, const codec::Field& field) {
        return other_key(out, Item::string(field.name.text));
    }

    JSONPLUG_ALWAYS_INLINE Out plain_key(Out out, Scope& scope, const codec::Field& field) {
        if constexpr (is_flat && StartsTexts<Encoder>) {
            const std::size_t size = field.plain_size;
            out = reserve(out, Encoder::item_room + field.prefix.size() + value_room);
            out = out != nullptr ? encoder_.start_text(out, size) : nullptr;
            if (out == nullptr) [[unlikely]] {
                return nullptr;
            }
            // A copy of fixed size is a store or two.
            std::memcpy(out, field.plain_name(), field.prefix.size());
            return out + size;
        } else {
            return field_key(out, scope, field);
        }
    }

    /// A tape is padded, so a short text is one copy whatever its length.
    JSONPLUG_ALWAYS_INLINE Out tape_string(Out out, codec::TapeNode node)
        requires(is_flat && StartsTexts<Encoder>)
    {
        const std::string_view text = node.text();
        if (text.size() > codec::text_padding || !codec::is_padded_ascii(text)) [[unlikely]] {
            return any_string(out, text);
        }
        out = encoder_.start_text(out, text.size());
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        std::memcpy(out, text.data(), codec::text_padding);
        return out + text.size();
    }

    Out map_key(Out out, Scope& /*scope*/, std::string_view text, bool is_integer) {
        if (is_integer) {
            return other_key(out, Item::integer_of(text));
        }
        if constexpr (is_flat) {
            out = reserve(out, 2 * value_room + text.size());
            return out != nullptr ? string(out, text) : nullptr;
        } else {
            return codec::is_utf8(text) ? other_key(out, Item::string(text)) : nullptr;
        }
    }

private:
    JSONPLUG_NOINLINE Out any_string(Out out, std::string_view text) { return string(out, text); }

    JSONPLUG_ALWAYS_INLINE Out reserve(Out out, std::size_t size) {
        if (static_cast<std::size_t>(end_ - out) < size) [[unlikely]] {
            return grow(out, size);
        }
        return codec::not_null(out);
    }

    JSONPLUG_NOINLINE Out grow(Out out, std::size_t size) {
        output_.cursor = out;
        const std::ptrdiff_t written = out - first_;
        if (!output_.grow(&output_, size)) {
            return nullptr;
        }
        first_ = output_.cursor - written;
        end_ = output_.end;
        return output_.cursor;
    }

    JSONPLUG_ALWAYS_INLINE Out write(Out out, const Item& item) {
        if (is_flat && item.text.size > short_text) {
            out = reserve(out, Encoder::item_room + item.text.size);
            if (out == nullptr) [[unlikely]] {
                return nullptr;
            }
        }
        return encoder_.write(out, item);
    }

    JSONPLUG_ALWAYS_INLINE Out other_key(Out out, const Item& key) {
        if constexpr (is_flat) {
            return write_flat_key(out, key);
        } else {
            return encoder_.write_key(out, key);
        }
    }

    JSONPLUG_NOINLINE Out write_flat_key(Out out, const Item& key) {
        out = reserve(out, Encoder::item_room + key.text.size + value_room);
        return out != nullptr ? write(out, key) : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE static Item start_of(codec::Container kind, std::size_t count) {
        return kind == codec::Container::array ? Item::array(count) : Item::object(count);
    }

    /// Writes a container's start again with its count, and moves the content if the size differs.
    JSONPLUG_ALWAYS_INLINE Out correct_start(Out out, const Item& item, const Scope& scope) {
        char bytes[Encoder::item_room];
        const char* const end = write(bytes, item);
        if (end == nullptr) [[unlikely]] {
            return nullptr;
        }
        const auto size = static_cast<std::size_t>(end - bytes);
        char* const start = first_ + scope.start;
        if (size != scope.start_size) {
            const auto content = static_cast<std::size_t>(out - start) - scope.start_size;
            std::memmove(start + size, start + scope.start_size, content);
            out = start + size + content;
        }
        if (size == 1) [[likely]] {
            *start = bytes[0];
        } else {
            std::memcpy(start, bytes, size);
        }
        return out;
    }

    Encoder& encoder_;
    jsonplug_output& output_;
    /// Where the document starts, and where the room for it ends.
    char* first_;
    char* end_;
};

} // namespace jsonplug::sdk::format
