#pragma once

#include <jsonplug/sdk/entry.h>
#include <jsonplug/sdk/format/codec.hpp>
#include <jsonplug/sdk/output.h>

#include <string>
#include <vector>

// The functions of the `format` extension, for a decoder and an encoder.
namespace jsonplug::sdk::format {

/// The decoder's `read_key`, or else its `read`.
template <class Decoder, class Take>
[[gnu::always_inline]] inline typename Decoder::At read_key(Decoder& decoder,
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
    [[gnu::always_inline]] bool has_more(Decoder& decoder, [[maybe_unused]] At at) const {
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
    [[gnu::always_inline]] At leave(Decoder& decoder, At at) const {
        if constexpr (HasUncounted<Decoder>) {
            if (left == Item::uncounted) {
                return decoder.leave(at, start);
            }
        }
        return at;
    }
};

namespace detail {

inline jsonplug_status refuse(jsonplug_refusal& refusal, std::uint32_t kind, const char* reason,
                              std::size_t offset = 0) noexcept {
    refusal.kind = kind;
    refusal.offset = offset;
    jsonplug_fail(&refusal.message, reason);
    return JSONPLUG_REJECTED;
}

/// Gives a document's items to core. It recurses as deep as core lets it.
template <class Decoder> class ItemSender {
public:
    ItemSender(Decoder& decoder, const jsonplug_decoding& decoding) noexcept
        : decoder_(decoder), decoding_(decoding) {}

    jsonplug_status send_document(std::string_view input) {
        const At end = send_value(decoder_.start(input), false);
        if (end == nullptr) {
            return JSONPLUG_REJECTED;
        }
        return decoder_.offset(end) == input.size()
                   ? JSONPLUG_OK
                   : refuse(*decoding_.refusal, JSONPLUG_REFUSAL_SYNTAX,
                            "more bytes follow the document", decoder_.offset(end));
    }

private:
    using At = typename Decoder::At;

    /// Sends a value or a key with all that it holds, and answers the position after it, or null.
    At send_value(At at, bool is_key) {
        Item item{};
        At start = nullptr;
        do {
            start = at;
            at = send_item(at, is_key, item);
        } while (at != nullptr && item.kind == JSONPLUG_ITEM_FOREIGN && item.wraps());
        if (at == nullptr || !item.begins_container()) {
            return at;
        }
        const bool has_keys = item.kind == JSONPLUG_ITEM_BEGIN_OBJECT;
        OpenContainer<Decoder> container{item.number, start};
        for (; at != nullptr && container.has_more(decoder_, at); container.count_one()) {
            at = has_keys ? send_value(at, true) : at;
            at = at != nullptr ? send_value(at, false) : at;
        }
        return at != nullptr && send(Item::end(), at) ? container.leave(decoder_, at) : nullptr;
    }

    [[gnu::noinline]] At send_item(At at, bool is_key, Item& item) {
        const auto keep = [&](const Item& found, At after) {
            item = found;
            return after;
        };
        const At after = is_key ? read_key(decoder_, at, keep) : decoder_.read(at, keep);
        if (item.kind == Item::fault_kind) [[unlikely]] {
            refuse(*decoding_.refusal, JSONPLUG_REFUSAL_SYNTAX, std::string(item.view()).c_str(),
                   decoder_.offset(at));
            return nullptr;
        }
        return send(item, at) ? after : nullptr;
    }

    bool send(const Item& item, At at) const {
        return decoding_.take(&decoding_, &item, decoder_.offset(at));
    }

    Decoder& decoder_;
    const jsonplug_decoding& decoding_;
};

/// Tells keys from values in a row of items.
class KeyFinder {
public:
    bool is_key(const Item& item) {
        if (item.kind == JSONPLUG_ITEM_END) {
            in_object_.pop_back();
            return false;
        }
        follows_key_ = !follows_key_ && !in_object_.empty() && in_object_.back();
        if (item.begins_container()) {
            in_object_.push_back(item.kind == JSONPLUG_ITEM_BEGIN_OBJECT);
        }
        return follows_key_;
    }

private:
    std::vector<bool> in_object_;
    bool follows_key_ = false;
};

/// Has the encoder write all of core's items.
template <class Encoder>
jsonplug_status encode_items(Encoder& encoder, const jsonplug_encoding& encoding) {
    jsonplug_output& output = *encoding.output;
    [[maybe_unused]] KeyFinder keys;
    if constexpr (KeepsDocument<Encoder>) {
        encoder.start();
    }
    while (const jsonplug_item* next = encoding.next(&encoding)) {
        const Item item{*next};
        if (!jsonplug_reserve(&output, Encoder::item_room + item.text.size)) {
            return JSONPLUG_REJECTED;
        }
        char* out = output.cursor;
        if constexpr (KeepsDocument<Encoder>) {
            out = keys.is_key(item) ? encoder.write_key(out, item) : encoder.write(out, item);
        } else {
            out = encoder.write(out, item);
        }
        if (out == nullptr) {
            return refuse(*encoding.refusal, encoder.refusal_kind, encoder.refusal_reason);
        }
        output.cursor = out;
    }
    if constexpr (KeepsDocument<Encoder>) {
        const std::string_view document = encoder.finish();
        if (!jsonplug_append(&output, document.data(), document.size())) {
            return JSONPLUG_REJECTED;
        }
    }
    return JSONPLUG_OK;
}

} // namespace detail
} // namespace jsonplug::sdk::format
