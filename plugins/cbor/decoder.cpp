#include "decoder.hpp"

#include <jsonplug/codec/utf8.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

// The rare items: tags, indefinite lengths, simple values, and all that is malformed.
namespace jsonplug::cbor {
namespace {

Item time_of(std::uint64_t magnitude, std::int64_t nanoseconds, bool is_negative) noexcept {
    // Core refuses what lies this far out, so it need not be exact.
    const auto seconds = static_cast<std::int64_t>(std::min<std::uint64_t>(magnitude, 1ULL << 62U));
    if (!is_negative || nanoseconds == 0) {
        return Item::time({is_negative ? -seconds : seconds, nanoseconds});
    }
    return Item::time({-seconds - 1, 1'000'000'000 - nanoseconds});
}

/// By its shortest digits: whoever wrote 1600000000.123 did not mean 1600000000.1229999065.
Item time_of(double seconds) noexcept {
    const double size = std::abs(seconds);
    if (std::isnan(size) || size >= 0x1p62) {
        return time_of(UINT64_MAX, 0, seconds < 0);
    }
    char buffer[32];
    const auto [end, error] =
        std::to_chars(buffer, std::end(buffer), size, std::chars_format::fixed);
    const char* digit = error == std::errc{} ? std::find(buffer, end, '.') : nullptr;
    if (digit == nullptr || end - digit > 10) {
        return Item::foreign("a time that is more precise than a nanosecond");
    }
    std::int64_t nanoseconds = 0;
    for (int place = 1; place <= 9; ++place) {
        nanoseconds = nanoseconds * 10 + (place < end - digit ? digit[place] - '0' : 0);
    }
    return time_of(static_cast<std::uint64_t>(size), nanoseconds, seconds < 0);
}

} // namespace

Decoder::At Decoder::found(const Item& item, At after) noexcept {
    unusual_ = item;
    return after;
}

Item Decoder::named(std::string name) {
    return Item::foreign(text_ = std::move(name));
}

Decoder::At Decoder::read_unusual(At at) {
    if (left(at) == 0) {
        return found(Item::cut_off(), at);
    }
    Head head;
    if (read_head(at, head)) {
        if (head.major() == tag) {
            return read_tagged(at);
        }
        if (head.major() == negative) {
            return found(big_number({at + 1, 8}, true), head.after);
        }
        if (head.information() == one_byte_follows && head.argument < 32) {
            return found(Item::fault("a simple value below 32 must have one byte"), at);
        }
        return found(head.lead == undefined
                         ? Item::null().marked(undefined_mark)
                         : named("the simple value " + std::to_string(head.argument)),
                     head.after);
    }
    if (head.information() <= eight_bytes_follow) {
        return found(Item::cut_off(), at);
    }
    switch (head.lead) {
    case byte_string | indefinite:
    case text_string | indefinite:
        return read_chunks(at + 1, head.major());
    case array | indefinite:
        return found(Item::array(Item::uncounted), at + 1);
    case map | indefinite:
        return found(Item::object(Item::uncounted), at + 1);
    case stop_code:
        return found(Item::fault("expected a value, found the \"break\" code"), at);
    default:
        return found(Item::fault("no item starts with this byte"), at);
    }
}

Decoder::At Decoder::read_chunks(At at, unsigned major) {
    text_.clear();
    while (!ends(at)) {
        Head head;
        const bool has_head = read_head(at, head);
        if (left(at) != 0 && (head.major() != major || head.information() > eight_bytes_follow)) {
            return found(Item::fault("a string's chunks must be whole strings of its kind"), at);
        }
        if (!has_head || head.argument > left(head.after)) {
            return found(Item::cut_off(), at);
        }
        if (major == text_string && head.argument != 0 && codec::is_continuation(*head.after)) {
            return found(Item::fault("a text's chunk starts inside a character"), at);
        }
        text_.append(head.after, head.argument);
        at = head.after + head.argument;
    }
    return found(major == text_string ? Item::string(text_) : Item::bytes(text_), at + 1);
}

Decoder::At Decoder::read_untagged(At at) {
    return read(at, [this](const Item& item, At after) { return found(item, after); });
}

// A loop, so that no row of tags can exhaust the stack.
Decoder::At Decoder::read_tagged(At at) {
    std::uint8_t mark = 0;
    Head head;
    for (; read_head(at, head) && head.major() == tag; at = head.after) {
        const auto place = static_cast<std::size_t>(
            std::ranges::find(harmless_tags, head.argument) - harmless_tags.begin());
        if (head.argument == self_described) {
            mark = mark == 0 ? self_described_mark : crowded_mark;
        } else if (place != harmless_tags.size()) {
            mark = static_cast<std::uint8_t>(mark % self_described_mark == 0 ? mark + place + 1
                                                                             : crowded_mark);
        } else {
            break;
        }
    }
    const At after = read_head(at, head) && head.major() == tag
                         ? read_content(head.argument, head.after)
                         : read_untagged(at);
    if (unusual_.mark() == undefined_mark) {
        mark = mark == self_described_mark ? self_described_mark + undefined_mark : crowded_mark;
    }
    // A foreign value keeps its bytes, with all their tags.
    return found(unusual_.marked(unusual_.kind == JSONPLUG_ITEM_FOREIGN ? 0 : mark), after);
}

/// Null unless it is an exponent and a coefficient that a JSON number can spell.
Decoder::At Decoder::read_decimal(At at) {
    Head head;
    if (!read_head(at, head) || head.major() != array || head.argument != 2 ||
        !read_head(head.after, head) || head.major() > negative ||
        head.argument >= sdk::format::ExactNumber::largest_exponent / 2) {
        return nullptr;
    }
    const auto size = static_cast<std::int64_t>(head.argument);
    const std::int64_t scale = head.major() == natural ? size : -1 - size;
    at = head.after;
    if (!read_head(at, head) ||
        (head.major() > negative && head.lead != (unsigned{tag} | big_natural) &&
         head.lead != (unsigned{tag} | big_negative))) {
        return nullptr;
    }
    at = read_untagged(at);
    if (!unusual_.is_number()) {
        return nullptr;
    }
    // A big integer is spelt there already.
    if (unusual_.kind == JSONPLUG_ITEM_INTEGER) {
        text_ = sdk::format::KeyDigits().of(unusual_);
    }
    scale_digits(text_, scale);
    return found(Item::decimal(text_), at);
}

Decoder::At Decoder::read_content(std::uint64_t number, At at) {
    if (const At after = number == decimal_fraction ? read_decimal(at) : nullptr) {
        return after;
    }
    if (number > big_negative && number != uuid) {
        Item unknown = named("a value with the tag " + std::to_string(number));
        unknown.flags = JSONPLUG_ITEM_WRAPS;
        return found(unknown, at);
    }
    if (left(at) != 0 && (byte_at(at) & 0xE0U) == tag) {
        return found(Item::fault("the content of this tag cannot have a tag"), at);
    }
    const At after = read_untagged(at);
    const Item content = unusual_;
    if (content.kind == Item::fault_kind) {
        return after;
    }
    switch (number) {
    case time_text:
        return found(content.kind == JSONPLUG_ITEM_TEXT
                         ? Item::with_text(JSONPLUG_ITEM_TIME_TEXT, content.view())
                         : Item::fault("the content of tag 0 must be a text"),
                     after);
    case epoch_time:
        return found(content.kind == JSONPLUG_ITEM_INTEGER
                         ? time_of(content.number, 0, content.is_negative())
                     : content.kind == JSONPLUG_ITEM_BIG_INTEGER ? time_of(UINT64_MAX, 0, true)
                     : content.is_real()                         ? time_of(content.real)
                                         : Item::fault("the content of tag 1 must be a number"),
                     after);
    case uuid:
        return found(content.kind == JSONPLUG_ITEM_BYTES && content.text.size == 16
                         ? Item::with_text(JSONPLUG_ITEM_UUID, content.view())
                         : Item::fault("the content of tag 37 must be 16 bytes"),
                     after);
    default:
        return found(content.kind == JSONPLUG_ITEM_BYTES
                         ? big_number(content.view(), number == big_negative)
                         : Item::fault("the content of tags 2 and 3 must be bytes"),
                     after);
    }
}

Item Decoder::big_number(std::string_view bytes, bool is_negative) {
    bytes.remove_prefix(std::min(bytes.find_first_not_of('\0'), bytes.size()));
    if (bytes.size() > most_big_number_bytes) {
        return named("an integer of more than " + std::to_string(most_big_number_bytes) + " bytes");
    }
    if (bytes.size() <= 8) {
        const std::uint64_t number = sdk::format::load(bytes.data(), bytes.size(), 0);
        if (!is_negative) {
            return Item::integer(number);
        }
        if (number <= INT64_MAX) {
            return Item::integer(number + 1, JSONPLUG_ITEM_IS_NEGATIVE);
        }
    }
    spell_big_number(bytes, is_negative, text_);
    return Item::with_text(JSONPLUG_ITEM_BIG_INTEGER, text_);
}

} // namespace jsonplug::cbor
