#pragma once

#include <jsonplug/sdk/direct/output.hpp>
#include <jsonplug/sdk/direct/tokens.hpp>
#include <jsonplug/sdk/format/codec.hpp>
#include <jsonplug/sdk/format/utf8.hpp>

#include <cmath>

namespace jsonplug::sdk::format {

/// A format's encoder as the plan writer's sink of tokens.
template <class Format> class TokenSink {
    using Encoder = typename Format::Encoder;

public:
    using Out = char*;
    struct Scope {};
    static constexpr bool needs_counts = !KeepsDocument<Encoder>;

    TokenSink(Encoder& encoder, const jsonplug_direct_writing& writing) noexcept
        : encoder_(encoder), output_(*writing.output), writing_(writing) {}

    /// The position of the document's first item.
    Out start() noexcept {
        if constexpr (KeepsDocument<Encoder>) {
            encoder_.start();
        }
        return output_.reserve(output_.cursor(), Encoder::item_room);
    }

    /// Gives the output back to core.
    bool finish(Out out) noexcept {
        if constexpr (KeepsDocument<Encoder>) {
            out = out != nullptr ? output_.append(out, encoder_.finish()) : nullptr;
        }
        return output_.commit(out);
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
        return is_utf8(text) ? write(out, Item::string(text)) : nullptr;
    }

    [[gnu::noinline]] Out form(Out out, const jsonplug_type& type, const void* object) noexcept {
        const jsonplug_text_form& form = *type.form;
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

    [[gnu::always_inline]] Out open(Out out, direct::Container kind, Scope& /*scope*/,
                                    std::size_t count, std::uint32_t /*depth*/) noexcept {
        return kind == direct::Container::array ? write(out, Item::array(count))
                                                : write(out, Item::object(count));
    }

    static Out begin_element(Out out, Scope& /*scope*/) noexcept { return out; }
    static Out end_value(Out out, Scope& /*scope*/) noexcept { return out; }

    [[gnu::always_inline]] Out close(Out out, direct::Container /*kind*/,
                                     Scope& /*scope*/) noexcept {
        return write(out, Item::end());
    }

    [[gnu::always_inline]] Out field_key(Out out, Scope& /*scope*/, const direct::Node& record,
                                         const direct::Field& field) noexcept {
        if constexpr (KeepsDocument<Encoder>) {
            return write_key(out, Item::string(record.names[field.index].text));
        } else {
            if (field.prefix_size == 0) [[unlikely]] {
                const std::string& key = record.prefixes[field.index];
                return key.empty() ? nullptr : output_.append(out, key);
            }
            if ((out = output_.reserve(out, field.prefix.size())) == nullptr) [[unlikely]] {
                return nullptr;
            }
            std::memcpy(out, field.prefix.data(), field.prefix.size());
            return out + field.prefix_size;
        }
    }

    Out map_key(Out out, Scope& /*scope*/, const jsonplug_type& key_type,
                std::string_view text) noexcept {
        if (key_type.kind == JSONPLUG_KIND_INTEGER) {
            return write_key(out, Item::integer_of(text));
        }
        return is_utf8(text) ? write_key(out, Item::string(text)) : nullptr;
    }

    /// Core can encode a value only where that is a document by itself.
    Out hand_back(Out out, const jsonplug_type& type, const void* object,
                  std::uint32_t depth) noexcept
        requires(!KeepsDocument<Encoder>)
    {
        output_.commit(out);
        return writing_.write_value(&writing_, &type, object, depth) ? output_.resume() : nullptr;
    }

private:
    template <bool IsKey = false>
    [[gnu::always_inline]] Out write(Out out, const Item& item) noexcept {
        if ((out = output_.reserve(out, Encoder::item_room + item.text.size)) == nullptr)
            [[unlikely]] {
            return nullptr;
        }
        try {
            if constexpr (IsKey && KeepsDocument<Encoder>) {
                return encoder_.write_key(out, item);
            } else {
                return encoder_.write(out, item);
            }
        } catch (...) {
            // The encoder throws again when core gives it items, and then it is reported.
            return nullptr;
        }
    }

    [[gnu::always_inline]] Out write_key(Out out, const Item& key) noexcept {
        return write<true>(out, key);
    }

    Encoder& encoder_;
    direct::Output output_;
    const jsonplug_direct_writing& writing_;
};

} // namespace jsonplug::sdk::format
