#pragma once

#include <jsonplug/sdk/direct/output.hpp>
#include <jsonplug/sdk/direct/tokens.hpp>
#include <jsonplug/sdk/format/codec.hpp>
#include <jsonplug/sdk/format/utf8.hpp>
#include <jsonplug/sdk/output.h>

#include <cmath>

namespace jsonplug::sdk::format {

namespace detail {

/// Gives a sink its `DoubleRun`, unless the encoder keeps the document and so has a state.
template <class Encoder> struct Runs {
    /// Lets the writer do a list of points in one loop.
    class DoubleRun {
    public:
        DoubleRun(const void* first, std::size_t /*count*/) noexcept
            : next_(static_cast<const double*>(first)) {}

        [[gnu::always_inline]] char* write_next(char* out) noexcept {
            const double value = *next_++;
            try {
                return std::isfinite(value) ? Encoder().write(out, Item::double_real(value))
                                            : nullptr;
            } catch (...) {
                return nullptr;
            }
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
    static constexpr std::size_t short_text = utf8_spill;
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
    static constexpr bool needs_counts = false;

    TokenSink(Encoder& encoder, const jsonplug_format_writing& writing) noexcept
        : encoder_(encoder), writing_(writing), first_(output().cursor), end_(output().end) {}

    /// The position of the document's first item.
    Out start() noexcept {
        if constexpr (!is_flat) {
            encoder_.start();
        }
        return reserve(first_, value_room);
    }

    /// Gives the output back to core.
    bool finish(Out out) noexcept {
        if (out == nullptr) {
            return false;
        }
        output().cursor = out;
        if constexpr (!is_flat) {
            const std::string_view document = encoder_.finish();
            return jsonplug_append(&output(), document.data(), document.size());
        }
        return true;
    }

    [[gnu::always_inline]] Out null(Out out) noexcept { return write(out, Item::null()); }

    [[gnu::always_inline]] Out boolean(Out out, bool value) noexcept {
        return write(out, Item::boolean(value));
    }

    [[gnu::always_inline]] Out integer(Out out, direct::Integer value,
                                       std::uint32_t flags = 0) noexcept {
        return write(out, Item::integer(value.magnitude,
                                        flags | (value.negative ? JSONPLUG_ITEM_IS_NEGATIVE : 0)));
    }

    [[gnu::always_inline]] Out typed_integer(Out out, direct::Integer value,
                                             const direct::Node& node) noexcept {
        return integer(out, value, node.largest[0] > INT32_MAX ? JSONPLUG_ITEM_IS_WIDE : 0);
    }

    [[gnu::always_inline]] Out real(Out out, float value) noexcept {
        return std::isfinite(value) ? write(out, Item::single(value)) : nullptr;
    }

    [[gnu::always_inline]] Out real(Out out, double value) noexcept {
        return std::isfinite(value) ? write(out, Item::double_real(value)) : nullptr;
    }

    [[gnu::always_inline]] Out string(Out out, std::string_view text) noexcept {
        if constexpr (is_flat && StartsTexts<Encoder>) {
            if (text.size() >= short_text) {
                out = reserve(out, value_room + text.size());
            }
            out = out != nullptr ? encoder_.start_text(out, text.size()) : nullptr;
            return out != nullptr ? put_utf8(out, text) : nullptr;
        } else {
            return is_utf8(text) ? write(out, Item::string(text)) : nullptr;
        }
    }

    [[gnu::noinline]] Out form(Out out, const jsonplug_type& type, const void* object) noexcept {
        const jsonplug_text_form& form = *jsonplug_extras(&type)->form;
        if (form.meaning != JSONPLUG_FORM_TIME) {
            const jsonplug_chars bytes = form.view_bytes(object);
            return write(out, Item::of_form(form.meaning, {bytes.data, bytes.size}));
        }
        Item time = Item::time({});
        if (!form.view_instant(object, &time.instant) || !time.is_in_calendar()) {
            return nullptr;
        }
        char text[40];
        if (Encoder::spells_times && time.instant.nanoseconds != 0) {
            time.text = {text, type.as.text.format(object, text, sizeof text)};
        }
        return time.text.size <= sizeof text ? write(out, time) : nullptr;
    }

    [[gnu::always_inline]] Out open(Out out, direct::Container kind, Scope& scope,
                                    std::size_t count, std::uint32_t /*depth*/) noexcept {
        const bool is_known = !is_flat || count != direct::unknown_count;
        const Out after = write(out, start_of(kind, is_known ? count : 0));
        if (!is_known) {
            scope = {0, static_cast<std::size_t>(out - first_),
                     static_cast<std::size_t>(after - out)};
        }
        return after;
    }

    [[gnu::always_inline]] Out empty_array(Out out) noexcept {
        out = write(out, Item::array(0));
        return out != nullptr ? write(out, Item::end()) : nullptr;
    }

    [[gnu::always_inline]] Out begin_element(Out out, Scope& /*scope*/) noexcept {
        return is_flat ? reserve(out, value_room) : out;
    }

    [[gnu::always_inline]] static Out end_value(Out out, Scope& scope) noexcept {
        ++scope.count;
        return out;
    }

    [[gnu::always_inline]] Out close(Out out, [[maybe_unused]] direct::Container kind,
                                     [[maybe_unused]] Scope& scope) noexcept {
        if constexpr (is_flat) {
            out = reserve(out, 2 * Encoder::item_room);
            if (out != nullptr && scope.start_size != 0) {
                out = correct_start(out, start_of(kind, scope.count), scope);
            }
        }
        return out != nullptr ? write(out, Item::end()) : nullptr;
    }

    [[gnu::always_inline]] Out field_key(Out out, Scope& /*scope*/, const direct::Node& record,
                                         const direct::Field& field) noexcept {
        if (!is_flat || field.prefix_size == 0) {
            return other_key(out, Item::string(record.names[field.index].text));
        }
        out = reserve(out, field.prefix.size() + value_room);
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        std::memcpy(out, field.prefix.data(), field.prefix.size());
        return out + field.prefix_size;
    }

    Out map_key(Out out, Scope& /*scope*/, const jsonplug_type& key_type,
                std::string_view text) noexcept {
        if (key_type.kind == JSONPLUG_KIND_INTEGER) {
            return other_key(out, Item::integer_of(text));
        }
        return is_utf8(text) ? other_key(out, Item::string(text)) : nullptr;
    }

    /// Core can encode a value only where that is a document by itself.
    Out hand_back(Out out, const jsonplug_type& type, const void* object,
                  std::uint32_t depth) noexcept
        requires is_flat
    {
        output().cursor = out;
        return writing_.direct.write_value(&writing_.direct, &type, object, depth) ? resume()
                                                                                   : nullptr;
    }

private:
    jsonplug_output& output() const noexcept { return *writing_.direct.output; }

    /// Takes the cursor again after core has had it.
    Out resume() noexcept {
        end_ = output().end;
        first_ = output().cursor - writing_.written(&output());
        return output().cursor;
    }

    [[gnu::always_inline]] Out reserve(Out out, std::size_t size) noexcept {
        if (static_cast<std::size_t>(end_ - out) < size) [[unlikely]] {
            return grow(out, size);
        }
        return direct::not_null(out);
    }

    [[gnu::noinline]] Out grow(Out out, std::size_t size) noexcept {
        output().cursor = out;
        return output().grow(&output(), size) ? resume() : nullptr;
    }

    [[gnu::always_inline]] Out write(Out out, const Item& item) noexcept {
        if (is_flat && item.text.size > short_text) {
            out = reserve(out, Encoder::item_room + item.text.size);
            if (out == nullptr) [[unlikely]] {
                return nullptr;
            }
        }
        try {
            return encoder_.write(out, item);
        } catch (...) {
            // The encoder throws again when core gives it items, and then it is reported.
            return nullptr;
        }
    }

    /// For a key that was not encoded beforehand.
    [[gnu::always_inline]] Out other_key(Out out, const Item& key) noexcept {
        if constexpr (is_flat) {
            return write_flat_key(out, key);
        } else {
            static_assert(noexcept(encoder_.write_key(out, key)), "write_key must be noexcept");
            return encoder_.write_key(out, key);
        }
    }

    [[gnu::noinline]] Out write_flat_key(Out out, const Item& key) noexcept {
        out = reserve(out, Encoder::item_room + key.text.size + value_room);
        return out != nullptr ? write(out, key) : nullptr;
    }

    [[gnu::always_inline]] static Item start_of(direct::Container kind,
                                                std::size_t count) noexcept {
        return kind == direct::Container::array ? Item::array(count) : Item::object(count);
    }

    /// Writes a container's start again with its count, and moves the content if the size differs.
    [[gnu::always_inline]] Out correct_start(Out out, const Item& item,
                                             const Scope& scope) noexcept {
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
    const jsonplug_format_writing& writing_;
    /// Where the document starts, and where the room for it ends.
    char* first_;
    char* end_;
};

} // namespace jsonplug::sdk::format
