#pragma once

#include "wire.hpp"

#include <cmath>
#include <utility>

namespace jsonplug::cbor {

/// Writes the preferred serialization of RFC 8949: each number in the fewest bytes that keep it.
class Encoder : public sdk::format::Encoder {
public:
    static constexpr std::uint32_t forms = sdk::format::takes_bytes | sdk::format::takes_uuids |
                                           sdk::format::takes_times | sdk::format::takes_decimals |
                                           sdk::format::takes_non_finite;
    static constexpr bool keeps_own_values = true;

    JSONPLUG_ALWAYS_INLINE char* write(char* out, const Item& item) {
        switch (item.kind) {
        case JSONPLUG_ITEM_NULL:
            return sdk::format::put_byte(out, std::exchange(is_undefined_, false) ? undefined
                                                                                  : null_value);
        case JSONPLUG_ITEM_BOOLEAN:
            return sdk::format::put_byte(out, false_value + item.number);
        case JSONPLUG_ITEM_INTEGER:
            return put_integer(out, item);
        case JSONPLUG_ITEM_BIG_INTEGER:
            return put_coefficient(out, sdk::format::ExactNumber(item.view()));
        case JSONPLUG_ITEM_NUMBER:
            return put_decimal(out, sdk::format::ExactNumber(item.view()));
        case JSONPLUG_ITEM_FOREIGN:
            return sdk::format::put(out, item.view());
        case JSONPLUG_ITEM_FLOAT:
        case JSONPLUG_ITEM_DOUBLE:
            return put_real(out, item.real);
        case JSONPLUG_ITEM_TEXT:
            return put_string(out, text_string, item.view());
        case JSONPLUG_ITEM_BYTES:
            return put_string(out, byte_string, item.view());
        case JSONPLUG_ITEM_UUID:
            return put_string(put_head(out, tag, uuid), byte_string, item.view());
        case JSONPLUG_ITEM_TIME:
            // A real would round the fraction.
            return item.instant.nanoseconds == 0
                       ? put_integer(put_head(out, tag, epoch_time),
                                     Item::signed_integer(item.instant.seconds))
                       : put_string(put_head(out, tag, time_text), text_string, item.view());
        case JSONPLUG_ITEM_BEGIN_ARRAY:
            return put_head(out, array, item.number);
        case JSONPLUG_ITEM_BEGIN_OBJECT:
            return put_head(out, map, item.number);
        default:
            return out;
        }
    }

    JSONPLUG_ALWAYS_INLINE static char* start_text(char* out, std::size_t size) noexcept {
        return put_head(out, text_string, size);
    }

    char* write_mark(char* out, std::uint8_t mark) noexcept {
        if (mark >= crowded_mark) {
            return mark > crowded_mark ? out
                                       : refuse(JSONPLUG_REFUSAL_INVALID_VALUE,
                                                "this value had a row of tags that is not kept");
        }
        out = mark >= self_described_mark ? put_head(out, tag, self_described) : out;
        mark %= self_described_mark;
        is_undefined_ = mark == undefined_mark;
        return mark != 0 && !is_undefined_ ? put_head(out, tag, harmless_tags[mark - 1U]) : out;
    }

private:
    JSONPLUG_ALWAYS_INLINE static char* put_head(char* out, unsigned major,
                                                 std::uint64_t argument) noexcept {
        if (argument < one_byte_follows) {
            return sdk::format::put_byte(out, major | argument);
        }
        const unsigned size_log = sdk::format::size_log_of(argument);
        out = sdk::format::put_byte(out, major | (one_byte_follows + size_log));
        return sdk::format::put(out, argument, size_log);
    }

    /// Unlike `put_head`, it has no branch on the number's size, which is hard to predict.
    JSONPLUG_ALWAYS_INLINE static char* put_integer(char* out, const Item& item) noexcept {
        const std::uint64_t sign = item.is_negative() ? 1 : 0;
        const std::uint64_t argument = item.number - sign;
        const bool is_small = argument < one_byte_follows;
        const unsigned size_log = sdk::format::size_log_of(argument);
        out = sdk::format::put_byte(
            out,
            sign * negative | sdk::format::choose(is_small, argument, one_byte_follows + size_log));
        sdk::format::put(out, argument, size_log);
        return out + (1U << size_log) - (is_small ? 1 : 0);
    }

    JSONPLUG_ALWAYS_INLINE static char* put_string(char* out, Major major,
                                                   std::string_view bytes) noexcept {
        return sdk::format::put(put_head(out, major, bytes.size()), bytes);
    }

    JSONPLUG_ALWAYS_INLINE static char* put_real(char* out, double value) noexcept {
        const auto bits = std::bit_cast<std::uint64_t>(value);
        // A float has none of the lowest 29 bits.
        if (bits << 35U == 0) {
            if (std::abs(value) < 0x1p128 && static_cast<float>(value) == value) {
                return put_short_real(out, static_cast<float>(value));
            }
            if (bits << 22U == 0 && !std::isfinite(value)) {
                return sdk::format::put(
                    sdk::format::put_byte(out, half),
                    static_cast<std::uint16_t>((bits >> 48U & 0xFC00U) | (bits >> 42U & 0x3FFU)));
            }
        }
        return sdk::format::put(sdk::format::put_byte(out, double_real), bits);
    }

    static char* put_short_real(char* out, float value) noexcept {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        // This gives a float the exponent of a half, and is exact if the value is one.
        const float scaled = std::abs(value) * 0x1p-112F;
        const auto size = std::bit_cast<std::uint32_t>(scaled);
        if (size % 0x2000U != 0 || size >= 0x0F80'0000U || scaled * 0x1p112F != std::abs(value)) {
            return sdk::format::put(sdk::format::put_byte(out, single), bits);
        }
        return sdk::format::put(sdk::format::put_byte(out, half),
                                static_cast<std::uint16_t>((bits >> 16U & 0x8000U) | size >> 13U));
    }

    JSONPLUG_NOINLINE char* put_decimal(char* out, const sdk::format::ExactNumber& number) {
        if (std::abs(number.scale()) >= sdk::format::ExactNumber::largest_exponent / 2) {
            return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE,
                          "this exponent is too large to be written as CBOR");
        }
        out = put_integer(put_head(put_head(out, tag, decimal_fraction), array, 2),
                          Item::signed_integer(number.scale()));
        return put_coefficient(out, number);
    }

    JSONPLUG_NOINLINE char* put_coefficient(char* out,
                                            const sdk::format::ExactNumber& number) noexcept {
        BigNumberRoom room;
        const std::optional<std::string_view> bytes = bytes_of_big_number(number, room);
        if (!bytes) {
            return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE,
                          "an integer of more than 1024 bytes is not written as CBOR");
        }
        if (bytes->size() <= 8) {
            return put_head(out, number.is_negative() ? negative : natural,
                            sdk::format::load(bytes->data(), bytes->size(), 0));
        }
        return put_string(put_head(out, tag, number.is_negative() ? big_negative : big_natural),
                          byte_string, *bytes);
    }

    /// About the null that comes next.
    bool is_undefined_ = false;
};

} // namespace jsonplug::cbor
