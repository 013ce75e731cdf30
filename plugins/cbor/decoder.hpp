#pragma once

#include "wire.hpp"

#include <array>

namespace jsonplug::cbor {

/// Reads every well-formed item of RFC 8949, also in encodings that are not the preferred ones.
class Decoder : public sdk::format::Decoder {
public:
    template <class Take> JSONPLUG_ALWAYS_INLINE At read(At at, Take take) {
        if (left(at) > 8 && starts_plain_integer[byte_at(at)]) {
            return read_integer(at, take);
        }
        Head head;
        if (read_head(at, head)) [[likely]] {
            const std::uint64_t argument = head.argument;
            const At after = head.after;
            switch (head.major()) {
            case natural:
                return take(Item::integer(argument), after);
            case negative:
                if (argument > INT64_MAX) [[unlikely]] {
                    break;
                }
                return take(Item::integer(argument + 1, JSONPLUG_ITEM_IS_NEGATIVE), after);
            case byte_string:
                return argument <= left(after)
                           ? take(Item::bytes({after, argument}), after + argument)
                           : take(Item::cut_off(), at);
            case text_string:
                return argument <= left(after)
                           ? take(Item::string({after, argument}), after + argument)
                           : take(Item::cut_off(), at);
            case array:
                return argument <= left(after) ? take(Item::array(argument), after)
                                               : take(Item::cut_off(), at);
            case map:
                return argument <= left(after) / 2 ? take(Item::object(argument), after)
                                                   : take(Item::cut_off(), at);
            default:
                if (head.lead == double_real) {
                    return take(Item::double_real(std::bit_cast<double>(argument)), after);
                }
                if (head.lead == false_value || head.lead == true_value) {
                    return take(Item::boolean(head.lead == true_value), after);
                }
                if (head.lead == null_value) {
                    return take(Item::null(), after);
                }
                if (head.lead == single || head.lead == half) {
                    return take(Item::single(short_real(head)), after);
                }
            }
        }
        const At after = read_unusual(at);
        return take(unusual_, after);
    }

    bool ends(At at) const noexcept { return left(at) != 0 && byte_at(at) == stop_code; }
    static At leave(At end, At /*container*/) noexcept { return end + 1; }

private:
    /// An item's first byte, and the number that goes with it.
    struct Head {
        unsigned lead = 0;
        std::uint64_t argument = 0;
        At after = nullptr;

        unsigned major() const noexcept { return lead & 0xE0U; }
        unsigned information() const noexcept { return lead & 0x1FU; }
    };

    static unsigned byte_at(At at) noexcept { return static_cast<unsigned char>(*at); }

    /// Those that fit 64 bits with a sign whatever follows.
    static constexpr auto starts_plain_integer = [] {
        std::array<bool, 256> table{};
        for (unsigned information = 0; information <= eight_bytes_follow; ++information) {
            table[natural | information] = true;
            table[negative | information] = information != eight_bytes_follow;
        }
        return table;
    }();

    /// A short cut for where nine bytes can be read. It has no branch on the number's size or sign,
    /// which are hard to predict.
    template <class Take> JSONPLUG_ALWAYS_INLINE static At read_integer(At at, Take& take) {
        const unsigned information = byte_at(at) & 0x1FU;
        const unsigned sign = byte_at(at) / negative;
        const bool is_small = information < one_byte_follows;
        const unsigned size = 1U << (information & 3U);
        const std::uint64_t argument = sdk::format::choose(
            is_small, information, sdk::format::load<std::uint64_t>(at + 1) >> (64 - 8 * size));
        return take(Item::integer(argument + sign, sign * JSONPLUG_ITEM_IS_NEGATIVE),
                    at + 1 + sdk::format::choose(is_small, 0, size));
    }

    /// False if the input ends, or the item has no argument.
    JSONPLUG_ALWAYS_INLINE bool read_head(At at, Head& head) const noexcept {
        if (left(at) == 0) [[unlikely]] {
            return false;
        }
        head.lead = byte_at(at++);
        if (head.information() < one_byte_follows) {
            head.argument = head.information();
            head.after = at;
            return true;
        }
        const std::size_t size = std::size_t{1} << (head.information() - one_byte_follows);
        if (head.information() > eight_bytes_follow || size > left(at)) [[unlikely]] {
            return false;
        }
        head.argument = sdk::format::load(at, size, left(at));
        head.after = at + size;
        return true;
    }

    static float short_real(const Head& head) noexcept {
        const auto bits = static_cast<std::uint32_t>(head.argument);
        if (head.lead == single) {
            return std::bit_cast<float>(bits);
        }
        // A subnormal half is a normal float. No step makes a subnormal one, which may be flushed
        // to 0.
        const std::uint32_t size = bits & 0x7FFFU;
        const float value =
            size < 0x400U ? static_cast<float>(size) * 0x1p-24F
                          : std::bit_cast<float>((size << 13U) +
                                                 (size >= 0x7C00U ? 0x7000'0000U : 0x3800'0000U));
        return bits >= 0x8000U ? -value : value;
    }

    // These leave their item in `unusual_`.
    At read_unusual(At at);
    At read_untagged(At at);
    At read_chunks(At at, unsigned major);
    At read_tagged(At at);
    At read_content(std::uint64_t number, At at);
    At read_decimal(At at);
    Item big_number(std::string_view bytes, bool is_negative);
    Item named(std::string name);
    At found(const Item& item, At after) noexcept;

    Item unusual_{};
    /// Its text, where the input has it in no one piece.
    std::string text_;
};

} // namespace jsonplug::cbor
