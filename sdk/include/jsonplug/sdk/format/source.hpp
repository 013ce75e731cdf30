#pragma once

#include <jsonplug/sdk/direct/tokens.hpp>
#include <jsonplug/sdk/format/items.hpp>
#include <jsonplug/sdk/format/utf8.hpp>

#include <cmath>

// Only once a `take` is inlined into the decoder can the code for other kinds be dropped.
#define JSONPLUG_INLINED __attribute__((always_inline))

namespace jsonplug::sdk::format {

/// A format's decoder as the plan reader's source of tokens. Each function gives the decoder a
/// `take` that wants one kind of item.
template <class Format> class TokenSource {
    using Decoder = typename Format::Decoder;
    /// Whether a position is a plain pointer into the input.
    static constexpr bool is_flat = std::is_same_v<typename Decoder::At, const char*>;

public:
    using At = typename Decoder::At;
    using Scope = OpenContainer<Decoder>;
    static constexpr bool pads_text = true;

    TokenSource(Decoder& decoder, std::string_view input, std::uint32_t max_depth) noexcept
        : decoder_(decoder), input_(reinterpret_cast<std::uintptr_t>(input.data())),
          size_(input.size()), padded_size_(input.size() - std::min(input.size(), padding - 1)),
          max_depth_(max_depth) {}

    direct::Token peek(At at) noexcept {
        direct::Token token = direct::Token::other;
        read(at, [&](const Item& item) JSONPLUG_INLINED {
            token = token_of(item);
            return true;
        });
        return token;
    }

    [[gnu::always_inline]] bool is_null(At at) noexcept { return read_null(at) != nullptr; }

    [[gnu::always_inline]] At read_null(At at) noexcept {
        return read(at, [](const Item& item)
                            JSONPLUG_INLINED { return item.kind == JSONPLUG_ITEM_NULL; });
    }

    [[gnu::always_inline]] At read_boolean(At at, bool& truth) noexcept {
        return read(at, [&](const Item& item) JSONPLUG_INLINED {
            return item.kind == JSONPLUG_ITEM_BOOLEAN && (truth = item.number != 0, true);
        });
    }

    [[gnu::always_inline]] At read_integer(At at, direct::Integer& integer) noexcept {
        return read(at, [&](const Item& item) JSONPLUG_INLINED {
            if (item.kind == JSONPLUG_ITEM_INTEGER) {
                integer = {item.number, item.is_negative()};
            }
            return item.kind == JSONPLUG_ITEM_INTEGER;
        });
    }

    template <class Real> [[gnu::always_inline]] At read_real(At at, Real& real) noexcept {
        return read(at, [&](const Item& item) JSONPLUG_INLINED {
            if (item.kind == JSONPLUG_ITEM_INTEGER) {
                real = static_cast<Real>(item.number) * (item.is_negative() ? -1 : 1);
                return true;
            }
            if ((item.kind != JSONPLUG_ITEM_DOUBLE && item.kind != JSONPLUG_ITEM_FLOAT) ||
                !std::isfinite(item.real)) {
                return false;
            }
            if (std::is_same_v<Real, float> && item.kind == JSONPLUG_ITEM_DOUBLE) {
                return direct::store_narrowed(&real, item.real);
            }
            real = static_cast<Real>(item.real);
            return true;
        });
    }

    [[gnu::always_inline]] At read_string(At at, std::string_view& text) noexcept {
        at = read(at, [&](const Item& item) JSONPLUG_INLINED {
            if (item.kind == JSONPLUG_ITEM_TEXT) {
                text = item.view();
            }
            return item.kind == JSONPLUG_ITEM_TEXT;
        });
        return at != nullptr && pad_and_check(text) ? at : nullptr;
    }

    At read_form(At at, const jsonplug_type& type, void* object) noexcept {
        Item item{};
        at = read_any(at, item);
        const jsonplug_text_form& form = *jsonplug_extras(&type)->form;
        if (at == nullptr || form.meaning != item.meaning()) {
            return nullptr;
        }
        const bool fits = item.kind == JSONPLUG_ITEM_TIME
                              ? item.is_in_calendar() && form.assign_instant(object, item.instant)
                          : item.kind == JSONPLUG_ITEM_TIME_TEXT
                              ? is_utf8(item.view()) &&
                                    type.as.text.assign(object, item.text.data, item.text.size)
                              : form.assign_bytes(object, item.text.data, item.text.size);
        return fits ? at : nullptr;
    }

    [[gnu::noinline]] At skip(At at, std::uint32_t depth) noexcept {
        Item item{};
        const At start = at;
        at = read_any(at, item);
        if (at == nullptr || item.wraps()) {
            return nullptr;
        }
        if (!item.begins_container()) {
            const bool has_utf8 =
                item.kind == JSONPLUG_ITEM_TEXT || item.kind == JSONPLUG_ITEM_TIME_TEXT;
            return !has_utf8 || is_utf8(item.view()) ? at : nullptr;
        }
        if (depth >= max_depth_) {
            return nullptr;
        }
        Scope scope{item.number, start};
        for (std::string_view key; scope.has_more(decoder_, at); scope.count_one()) {
            at = item.kind == JSONPLUG_ITEM_BEGIN_OBJECT ? read_key(at, key) : at;
            at = at != nullptr ? skip(at, depth + 1) : at;
            if (at == nullptr) {
                return nullptr;
            }
        }
        return scope.leave(decoder_, at);
    }

    [[gnu::always_inline]] At open(At at, direct::Container kind, Scope& scope,
                                   std::uint32_t depth) noexcept {
        const std::uint32_t wanted = kind == direct::Container::array ? JSONPLUG_ITEM_BEGIN_ARRAY
                                                                      : JSONPLUG_ITEM_BEGIN_OBJECT;
        return read(at, [&](const Item& item) JSONPLUG_INLINED {
            if (item.kind == wanted) {
                scope = {item.number, at};
            }
            return item.kind == wanted && depth < max_depth_;
        });
    }

    [[gnu::always_inline]] bool is_empty(At at, direct::Container /*kind*/, Scope& scope) noexcept {
        return !scope.has_more(decoder_, at);
    }

    [[gnu::always_inline]] bool has_next(At& at, direct::Container /*kind*/, Scope& scope,
                                         std::uint32_t /*depth*/) noexcept {
        scope.count_one();
        return scope.has_more(decoder_, at);
    }

    [[gnu::always_inline]] At close(At at, direct::Container /*kind*/, Scope& scope,
                                    std::uint32_t /*depth*/) noexcept {
        return scope.has_more(decoder_, at) ? nullptr : scope.leave(decoder_, at);
    }

    [[gnu::noinline]] At read_key(At at, std::string_view& text) noexcept {
        at = read<true>(at, [&](const Item& item) JSONPLUG_INLINED {
            text = item.kind == JSONPLUG_ITEM_INTEGER ? digits_.of(item) : item.view();
            return item.kind == JSONPLUG_ITEM_INTEGER || item.kind == JSONPLUG_ITEM_TEXT;
        });
        return at != nullptr && pad_and_check(text) ? at : nullptr;
    }

    /// A key that equals a field's name needs no check of its UTF-8.
    [[gnu::always_inline]] bool match_key(At& at, const direct::Node& record,
                                          const direct::Field*& field) noexcept {
        if constexpr (is_flat && !KeepsDocument<typename Format::Encoder>) {
            const bool matches = starts_with_key(at, *field);
            at += matches ? field->prefix_size : 0;
            return matches;
        } else {
            const auto index = static_cast<std::size_t>(field - record.fields.data());
            const At value = read<true>(at, [&](const Item& item) JSONPLUG_INLINED {
                if (item.kind != JSONPLUG_ITEM_TEXT || index == record.field_count) {
                    return false;
                }
                const std::size_t size = item.text.size;
                return KeepsDocument<typename Format::Encoder> && size - 1 < padding &&
                               is_padded(item.view())
                           ? size == field->prefix_size &&
                                 has_same_start(item.text.data, field->prefix.data(), size)
                           : item.view() == record.names[index].text;
            });
            at = value != nullptr ? value : at;
            return value != nullptr;
        }
    }

    std::size_t offset_of(At at) const noexcept { return decoder_.offset(at); }
    std::size_t bytes_left(At at) const noexcept { return size_ - offset_of(at); }

    /// Core can decode a value's bytes only where they are a document by themselves.
    std::string_view bytes_between(At first, At end) const noexcept
        requires is_flat
    {
        return {first, end};
    }

private:
    static constexpr std::size_t padding = JSONPLUG_TEXT_PADDING;

    /// Whether the text lies in the input, with `padding` readable bytes from its start.
    [[gnu::always_inline]] bool is_padded(std::string_view text) const noexcept {
        return reinterpret_cast<std::uintptr_t>(text.data()) - input_ < padded_size_;
    }

    /// Whether the text is UTF-8. A short one is copied unless the input goes on after it, and
    /// from then on no branch depends on its size.
    [[gnu::always_inline]] bool pad_and_check(std::string_view& text) noexcept {
        if (text.size() > padding) {
            return is_utf8(text);
        }
        if (!is_padded(text)) [[unlikely]] {
            text = {padded_, put(padded_, text)};
        }
        return is_padded_utf8(text);
    }

    /// The position after the item if `accepts` it, and else null.
    template <bool IsKey = false, class Accepts>
    [[gnu::always_inline]] At read(At at, Accepts accepts) noexcept {
        const auto take = [&](const Item& item, At after)
                              JSONPLUG_INLINED -> At { return accepts(item) ? after : nullptr; };
        try {
            if constexpr (IsKey) {
                return format::read_key(decoder_, at, take);
            } else {
                return decoder_.read(at, take);
            }
        } catch (...) {
            // The decoder throws again when core asks for items, and then it is reported.
            return nullptr;
        }
    }

    [[gnu::always_inline]] At read_any(At at, Item& found) noexcept {
        return read(at, [&](const Item& item) JSONPLUG_INLINED {
            found = item;
            return item.kind != Item::fault_kind;
        });
    }

    /// Whether the bytes at `at` are the field's key, as the encoder writes it.
    [[gnu::always_inline]] bool starts_with_key(const char* at,
                                                const direct::Field& field) const noexcept {
        const std::size_t size = field.prefix_size;
        if (size != 0 && decoder_.left(at) >= field.prefix.size()) [[likely]] {
            return has_same_start(at, field.prefix.data(), size);
        }
        return size != 0 && size <= decoder_.left(at) &&
               std::memcmp(at, field.prefix.data(), size) == 0;
    }

    static direct::Token token_of(const Item& item) noexcept {
        switch (item.kind) {
        case JSONPLUG_ITEM_NULL:
            return direct::Token::null;
        case JSONPLUG_ITEM_BOOLEAN:
            return direct::Token::boolean;
        case JSONPLUG_ITEM_INTEGER:
        case JSONPLUG_ITEM_BIG_INTEGER:
        case JSONPLUG_ITEM_FLOAT:
        case JSONPLUG_ITEM_DOUBLE:
            return direct::Token::number;
        case JSONPLUG_ITEM_TEXT:
            return direct::Token::string;
        case JSONPLUG_ITEM_BEGIN_ARRAY:
            return direct::Token::array;
        case JSONPLUG_ITEM_BEGIN_OBJECT:
            return direct::Token::object;
        default:
            return direct::Token::other;
        }
    }

    Decoder& decoder_;
    std::uintptr_t input_;
    std::size_t size_;
    /// A text that starts in this part of the input has its padding there.
    std::size_t padded_size_;
    std::uint32_t max_depth_;
    char padded_[padding] = {};
    KeyDigits digits_;
};

} // namespace jsonplug::sdk::format

#undef JSONPLUG_INLINED
