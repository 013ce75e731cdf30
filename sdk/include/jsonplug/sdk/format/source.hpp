#pragma once

#include <jsonplug/codec/tokens.hpp>
#include <jsonplug/sdk/format/codec.hpp>

// Only once a `take` is inlined into the decoder can the code for other kinds be dropped.
namespace jsonplug::sdk::format {

/// The decoder's `read_key`, or else its `read`.
template <class Decoder, class Take>
JSONPLUG_ALWAYS_INLINE inline typename Decoder::At read_key(Decoder& decoder,
                                                            typename Decoder::At at, Take take) {
    if constexpr (requires { decoder.read_key(at, take); }) {
        return decoder.read_key(at, take);
    } else {
        return decoder.read(at, take);
    }
}

/// An array or object that is being read.
template <class Decoder> struct OpenContainer {
    using At = typename Decoder::At;

    /// Elements or members, or Item::uncounted.
    std::uint64_t left = 0;
    At start = nullptr;

    /// Whether another element or member is at `at`.
    JSONPLUG_ALWAYS_INLINE bool has_more(Decoder& decoder, [[maybe_unused]] At at) const {
        if constexpr (HasUncounted<Decoder>) {
            if (left == Item::uncounted) {
                return !decoder.ends(at);
            }
        }
        return left != 0;
    }

    /// Call it after each element or member.
    void count_one() noexcept { left -= HasUncounted<Decoder> && left == Item::uncounted ? 0 : 1; }

    /// The position after it, once it has no more.
    JSONPLUG_ALWAYS_INLINE At leave(Decoder& decoder, At at) const {
        if constexpr (HasUncounted<Decoder>) {
            if (left == Item::uncounted) {
                return decoder.leave(at, start);
            }
        }
        return at;
    }
};

/// A format's decoder as the plan reader's source of tokens. Each function gives the decoder a
/// `take` that wants one kind of item.
template <class Format> class TokenSource {
    using Decoder = typename Format::Decoder;
    using Encoder = typename Format::Encoder;
    /// Whether a position is a plain pointer into the input.
    static constexpr bool is_flat = std::is_same_v<typename Decoder::At, const char*>;
    /// Whether the head of a text can be known by asking the encoder for it.
    static constexpr bool has_plain_heads =
        is_flat && StartsTexts<Encoder> && !KeepsDocument<Encoder>;

public:
    using At = typename Decoder::At;
    using Scope = OpenContainer<Decoder>;
    static constexpr bool pads_text = true;

    TokenSource(Decoder& decoder, std::string_view input, std::uint32_t max_depth) noexcept
        : decoder_(decoder), input_(input.data()), size_(input.size()),
          padded_size_(input.size() - std::min(input.size(), padding - 1)), max_depth_(max_depth) {}

    codec::Token peek(At at) {
        codec::Token token = codec::Token::other;
        read(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            token = token_of(item);
            return true;
        });
        return token;
    }

    JSONPLUG_ALWAYS_INLINE bool is_null(At at) { return read_null(at) != nullptr; }

    JSONPLUG_ALWAYS_INLINE At read_null(At at) {
        return read(at, [](const Item& item)
                            JSONPLUG_ALWAYS_INLINE { return item.kind == JSONPLUG_ITEM_NULL; });
    }

    JSONPLUG_ALWAYS_INLINE At read_boolean(At at, bool& truth) {
        return read(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            return item.kind == JSONPLUG_ITEM_BOOLEAN && (truth = item.number != 0, true);
        });
    }

    JSONPLUG_ALWAYS_INLINE At read_integer(At at, codec::Integer& integer) {
        return read(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            if (item.kind == JSONPLUG_ITEM_INTEGER) {
                integer = {item.number, item.is_negative()};
            }
            return item.kind == JSONPLUG_ITEM_INTEGER;
        });
    }

    template <class Real> JSONPLUG_ALWAYS_INLINE At read_real(At at, Real& real) {
        return read(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            if (item.kind == JSONPLUG_ITEM_INTEGER) {
                real = static_cast<Real>(item.number) * (item.is_negative() ? -1 : 1);
                return true;
            }
            if (item.kind != JSONPLUG_ITEM_DOUBLE && item.kind != JSONPLUG_ITEM_FLOAT) {
                return false;
            }
            if (std::is_same_v<Real, float> && item.kind == JSONPLUG_ITEM_DOUBLE) {
                return codec::store_narrowed(&real, item.real);
            }
            real = static_cast<Real>(item.real);
            return true;
        });
    }

    /// For ASCII behind a head of one byte, which formats count up from that of the empty text.
    JSONPLUG_ALWAYS_INLINE At read_short_text(At at, std::string_view& text)
        requires(has_plain_heads)
    {
        char head[Encoder::item_room];
        if (decoder_.left(at) <= padding || Encoder().start_text(head, 0) != head + 1) {
            return nullptr;
        }
        const std::size_t size = static_cast<unsigned char>(*at - *head);
        text = {at + 1, size};
        return size < padding && Encoder().start_text(head, size) == head + 1 && *head == *at &&
                       codec::is_padded_ascii(text)
                   ? at + 1 + size
                   : nullptr;
    }

    JSONPLUG_ALWAYS_INLINE At read_string(At at, std::string_view& text) {
        if constexpr (has_plain_heads) {
            if (const At end = read_short_text(at, text); end != nullptr) {
                return end;
            }
        }
        at = read(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            if (item.kind == JSONPLUG_ITEM_TEXT) {
                text = item.view();
            }
            return item.kind == JSONPLUG_ITEM_TEXT;
        });
        return at != nullptr && pad_and_check(text) ? at : nullptr;
    }

    template <bool IsKey = false> JSONPLUG_ALWAYS_INLINE At read_any(At at, Item& found) {
        at = read<IsKey>(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            found = item;
            return item.kind != Item::fault_kind;
        });
        if (std::string_view text = found.view();
            found.kind == JSONPLUG_ITEM_TEXT || found.kind == JSONPLUG_ITEM_TIME_TEXT) {
            at = pad_and_check(text) ? at : nullptr;
            found.text.data = text.data();
        }
        return at;
    }

    JSONPLUG_ALWAYS_INLINE At read_item(At at, Item& found) { return read_any(at, found); }
    JSONPLUG_NOINLINE At read_key_item(At at, Item& found) { return read_any<true>(at, found); }

    JSONPLUG_ALWAYS_INLINE unsigned kind_of_key(At at) {
        codec::Word kind = codec::node::string;
        read<true>(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            if (item.kind == JSONPLUG_ITEM_INTEGER) {
                kind = codec::node::integer_key;
            }
            kind |= codec::node_mark(item.mark());
            return true;
        });
        return static_cast<unsigned>(kind);
    }

    std::string_view bytes_between(At first, At end) const noexcept
        requires(Encoder::keeps_own_values)
    {
        return {input_ + offset_of(first), offset_of(end) - offset_of(first)};
    }

    JSONPLUG_ALWAYS_INLINE At open(At at, codec::Container kind, Scope& scope,
                                   std::uint32_t depth) {
        const std::uint32_t wanted = kind == codec::Container::array ? JSONPLUG_ITEM_BEGIN_ARRAY
                                                                     : JSONPLUG_ITEM_BEGIN_OBJECT;
        return read(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            if (item.kind == wanted) {
                scope = {item.number, at};
            }
            return item.kind == wanted && depth < max_depth_;
        });
    }

    JSONPLUG_ALWAYS_INLINE bool is_empty(At at, codec::Container /*kind*/, Scope& scope) {
        return !scope.has_more(decoder_, at);
    }

    JSONPLUG_ALWAYS_INLINE bool has_next(At& at, codec::Container /*kind*/, Scope& scope,
                                         std::uint32_t /*depth*/) {
        scope.count_one();
        return scope.has_more(decoder_, at);
    }

    JSONPLUG_ALWAYS_INLINE At close(At at, codec::Container /*kind*/, Scope& scope,
                                    std::uint32_t /*depth*/) {
        return scope.has_more(decoder_, at) ? nullptr : scope.leave(decoder_, at);
    }

    JSONPLUG_NOINLINE At read_key(At at, std::string_view& text) {
        at = read<true>(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            text = item.kind == JSONPLUG_ITEM_INTEGER ? digits_.of(item) : item.view();
            return item.kind == JSONPLUG_ITEM_INTEGER || item.kind == JSONPLUG_ITEM_TEXT;
        });
        return at != nullptr && pad_and_check(text) ? at : nullptr;
    }

    /// A key that equals a field's name needs no check of its UTF-8.
    JSONPLUG_ALWAYS_INLINE bool match_key(At& at, const codec::Node& /*record*/,
                                          const codec::Field*& field) {
        const std::size_t size = field->plain_size;
        const char* const name = field->plain_name();
        if constexpr (has_plain_heads) {
            // Where the value starts is then known before any of the input is.
            char head[Encoder::item_room];
            if (size != 0 && Encoder().start_text(head, size) == head + 1 &&
                decoder_.left(at) > padding) [[likely]] {
                const bool matches = *at == *head && codec::has_same_start(at + 1, name, size);
                at += matches ? 1 + size : 0;
                return matches;
            }
        }
        const At value = read<true>(at, [&](const Item& item) JSONPLUG_ALWAYS_INLINE {
            return item.kind == JSONPLUG_ITEM_TEXT && field->node != nullptr &&
                   (size != 0 && is_padded(item.view())
                        ? item.text.size == size &&
                              codec::has_same_start(item.text.data, name, size)
                        : item.view() == field->name.text.view());
        });
        at = value != nullptr ? value : at;
        return value != nullptr;
    }

    std::size_t offset_of(At at) const noexcept { return decoder_.offset(at); }
    std::size_t bytes_left(At at) const noexcept { return size_ - offset_of(at); }

private:
    static constexpr std::size_t padding = codec::text_padding;

    /// Whether the text lies in the input, with `padding` readable bytes from its start.
    JSONPLUG_ALWAYS_INLINE bool is_padded(std::string_view text) const noexcept {
        return reinterpret_cast<std::uintptr_t>(text.data()) -
                   reinterpret_cast<std::uintptr_t>(input_) <
               padded_size_;
    }

    /// Whether the text is UTF-8. A short one is copied unless the input goes on after it, and
    /// from then on no branch depends on its size.
    JSONPLUG_ALWAYS_INLINE bool pad_and_check(std::string_view& text) {
        if (text.size() > padding) {
            return codec::is_utf8(text);
        }
        if (!is_padded(text)) [[unlikely]] {
            text = {padded_, put(padded_, text)};
        }
        return codec::is_padded_utf8(text);
    }

    /// The position after the item if `accepts` it, and else null.
    template <bool IsKey = false, class Accepts>
    JSONPLUG_ALWAYS_INLINE At read(At at, Accepts accepts) {
        const auto take = [&](const Item& item, At after) JSONPLUG_ALWAYS_INLINE -> At {
            return accepts(item) ? after : nullptr;
        };
        if constexpr (IsKey) {
            return format::read_key(decoder_, at, take);
        } else {
            return decoder_.read(at, take);
        }
    }

    static codec::Token token_of(const Item& item) {
        switch (item.kind) {
        case JSONPLUG_ITEM_NULL:
            return codec::Token::null;
        case JSONPLUG_ITEM_BOOLEAN:
            return codec::Token::boolean;
        case JSONPLUG_ITEM_INTEGER:
        case JSONPLUG_ITEM_BIG_INTEGER:
        case JSONPLUG_ITEM_NUMBER:
        case JSONPLUG_ITEM_FLOAT:
        case JSONPLUG_ITEM_DOUBLE:
            return codec::Token::number;
        case JSONPLUG_ITEM_TEXT:
            return codec::Token::string;
        case JSONPLUG_ITEM_BEGIN_ARRAY:
            return codec::Token::array;
        case JSONPLUG_ITEM_BEGIN_OBJECT:
            return codec::Token::object;
        default:
            return codec::Token::other;
        }
    }

    Decoder& decoder_;
    const char* input_;
    std::size_t size_;
    /// A text that starts in this part of the input has its padding there.
    std::size_t padded_size_;
    std::uint32_t max_depth_;
    char padded_[padding] = {};
    KeyDigits digits_;
};

} // namespace jsonplug::sdk::format
