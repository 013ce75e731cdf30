#pragma once

#include <jsonplug/sdk/calls.hpp>
#include <jsonplug/sdk/format/sink.hpp>
#include <jsonplug/sdk/format/source.hpp>

#include <string>
#include <vector>

// A decoder and an encoder behind the stable interface, which serves a core of another version.
namespace jsonplug::sdk::format::detail {

/// Sends a document's events. It recurses as deep as core lets it.
template <class Decoder> class EventSender {
public:
    EventSender(Decoder& decoder, const Reading& reading) noexcept
        : decoder_(decoder), reading_(reading) {}

    bool send_document(std::string_view input) {
        const At end = send_value(decoder_.start(input), true);
        if (end != nullptr && decoder_.offset(end) != input.size()) {
            locate(end);
            return reading_.item(Item::fault("more bytes follow the document"));
        }
        return end != nullptr;
    }

private:
    using At = typename Decoder::At;

    /// Returns the position after the value, or null. What a foreign value wraps is only checked.
    At send_value(At at, bool is_shown, std::uint32_t depth = 0) {
        Item item{};
        At start = nullptr;
        // A fault in what is wrapped belongs to this value, so it must come first.
        const auto if_wrapping = [](const Item& found, At after) -> At {
            return found.wraps() ? after : nullptr;
        };
        if (is_shown && decoder_.read(at, if_wrapping) != nullptr &&
            send_value(at, false, depth) == nullptr) {
            return nullptr;
        }
        do {
            start = at;
            at = send_item(at, false, is_shown, item);
            is_shown = is_shown && !item.wraps();
        } while (at != nullptr && item.wraps());
        if (at == nullptr || !item.begins_container()) {
            return at;
        }
        if (depth >= reading_.max_depth()) {
            reading_.item(Item::fault("a value is nested too deep"));
            return nullptr;
        }
        const bool has_keys = item.kind == JSONPLUG_ITEM_BEGIN_OBJECT;
        OpenContainer<Decoder> container{item.number, start};
        for (; at != nullptr && container.has_more(decoder_, at); container.count_one()) {
            if (has_keys) {
                // In what is wrapped, a key may be any value.
                at = is_shown ? send_item(at, true, true, item) : send_value(at, false, depth + 1);
            }
            at = at != nullptr ? send_value(at, is_shown, depth + 1) : at;
        }
        if (at == nullptr) {
            return nullptr;
        }
        locate(at);
        return !is_shown || (has_keys ? reading_.end_object() : reading_.end_array())
                   ? container.leave(decoder_, at)
                   : nullptr;
    }

    JSONPLUG_NOINLINE At send_item(At at, bool is_key, bool is_shown, Item& item) {
        const auto keep = [&](const Item& found, At after) {
            item = found;
            return after;
        };
        const At after = is_key ? read_key(decoder_, at, keep) : decoder_.read(at, keep);
        locate(at);
        const bool is_sound =
            item.kind == JSONPLUG_ITEM_TEXT || item.kind == JSONPLUG_ITEM_TIME_TEXT
                ? codec::is_utf8(item.view())
                : item.kind != Item::fault_kind && !(is_key && item.begins_container());
        const bool goes_on = (is_sound && !is_shown) ||
                             (!is_sound || !item.begins_container()    ? reading_.item(item)
                              : item.kind == JSONPLUG_ITEM_BEGIN_ARRAY ? reading_.begin_array()
                                                                       : reading_.begin_object());
        return goes_on ? after : nullptr;
    }

    void locate(At at) const { reading_.locate(decoder_.offset(at)); }

    Decoder& decoder_;
    const Reading& reading_;
};

/// Gives core's events to a TokenSink.
template <class Format> class EventReceiver {
    using Sink = TokenSink<Format>;
    using Container = codec::Container;

public:
    EventReceiver(typename Format::Encoder& encoder, jsonplug_output& output) noexcept
        : sink_(encoder, output) {}

    bool start() { return (out_ = sink_.start()) != nullptr; }
    bool finish() { return sink_.finish(out_); }

    bool null() { return item(Item::null()); }
    bool boolean(bool value) { return item(Item::boolean(value)); }
    bool int64(std::int64_t value) { return item(Item::signed_integer(value)); }
    bool uint64(std::uint64_t value) { return item(Item::integer(value, JSONPLUG_ITEM_IS_WIDE)); }
    bool real(double value) { return item(Item::double_real(value)); }
    bool string(std::string_view text) { return item(Item::string(text)); }
    bool key(std::string_view text) { return put_key(text, false); }
    static bool raw(std::string_view /*json*/) { return false; }
    bool begin_array() { return open(Container::array); }
    bool end_array() { return close(); }
    bool begin_object() { return open(Container::object); }
    bool end_object() { return close(); }

    bool item(const Item& item) {
        if (!open_.empty() && open_.back().kind == Container::object && !has_key_) {
            return put_key(KeyDigits().of(item), true);
        }
        return begin_value() && end_value(sink_.item(out_, item));
    }

private:
    struct Level {
        Container kind;
        typename Sink::Scope scope;
    };

    /// An encoder may hold on to the key until its value comes.
    bool put_key(std::string_view text, bool is_integer) {
        has_key_ = true;
        return (out_ = sink_.map_key(out_, open_.back().scope, key_ = std::string(text),
                                     is_integer)) != nullptr;
    }

    bool begin_value() {
        return std::exchange(has_key_, false) || open_.empty() ||
               (out_ = sink_.begin_element(out_, open_.back().scope)) != nullptr;
    }

    bool end_value(char* out) {
        out_ = out != nullptr && !open_.empty() ? sink_.end_value(out, open_.back().scope) : out;
        return out_ != nullptr;
    }

    bool open(Container kind) {
        return begin_value() &&
               (out_ = sink_.open(out_, kind, open_.emplace_back(Level{kind, {}}).scope,
                                  codec::unknown_count, 0)) != nullptr;
    }

    bool close() {
        char* const out = sink_.close(out_, open_.back().kind, open_.back().scope);
        open_.pop_back();
        return end_value(out);
    }

    Sink sink_;
    char* out_ = nullptr;
    std::vector<Level> open_;
    std::string key_;
    bool has_key_ = false;
};

} // namespace jsonplug::sdk::format::detail
