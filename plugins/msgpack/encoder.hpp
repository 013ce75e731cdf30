#pragma once

#include "wire.hpp"

#include <algorithm>
#include <array>

namespace jsonplug::msgpack_plugin {

/// Writes integers, counts and times in their shortest encodings. A real keeps its width.
class Encoder : public sdk::format::Encoder {
public:
    static constexpr std::uint32_t forms =
        sdk::format::takes_bytes | sdk::format::takes_times | sdk::format::takes_non_finite;
    static constexpr bool keeps_own_values = true;

    JSONPLUG_ALWAYS_INLINE char* write(char* out, const Item& item) noexcept {
        using sdk::format::put;
        using sdk::format::put_byte;
        switch (item.kind) {
        case JSONPLUG_ITEM_NULL:
            return put_byte(out, nil);
        case JSONPLUG_ITEM_BOOLEAN:
            return put_byte(out, false_value + item.number);
        case JSONPLUG_ITEM_INTEGER:
            return put_integer(out, item);
        case JSONPLUG_ITEM_BIG_INTEGER:
            return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE,
                          "MessagePack cannot hold an integer of more than 64 bits");
        case JSONPLUG_ITEM_FLOAT:
            return put(put_byte(out, single),
                       std::bit_cast<std::uint32_t>(static_cast<float>(item.real)));
        case JSONPLUG_ITEM_DOUBLE:
            return put(put_byte(out, double_real), std::bit_cast<std::uint64_t>(item.real));
        case JSONPLUG_ITEM_TEXT:
        case JSONPLUG_ITEM_BYTES:
            out = item.kind == JSONPLUG_ITEM_TEXT ? start_text(out, item.text.size)
                                                  : put_size(out, binary8, item.text.size);
            return out != nullptr ? put(out, item.view()) : nullptr;
        case JSONPLUG_ITEM_FOREIGN:
            return put(out, item.view());
        case JSONPLUG_ITEM_TIME:
            return put_time(out, item.instant);
        case JSONPLUG_ITEM_BEGIN_ARRAY:
            return put_container(out, short_array, array16, item.number);
        case JSONPLUG_ITEM_BEGIN_OBJECT:
            return put_container(out, short_map, map16, item.number);
        default:
            return out;
        }
    }

    JSONPLUG_ALWAYS_INLINE char* start_text(char* out, std::size_t size) noexcept {
        return size < 32 ? sdk::format::put_byte(out, short_string + size)
                         : put_size(out, string8, size);
    }

private:
    /// How the integers of one sign and number of bits are written.
    struct IntegerForm {
        std::uint8_t lead;
        /// 0 for a small one, whose only byte takes the lead's place.
        std::uint8_t lead_size;
        std::uint8_t unused_bits;
        std::uint8_t size;
    };

    /// By the sign, and the highest bit that differs from it.
    static constexpr auto integer_forms = [] {
        std::array<std::array<IntegerForm, 64>, 2> table{};
        for (unsigned sign = 0; sign < 2; ++sign) {
            for (unsigned bit = 0; bit < 64; ++bit) {
                const auto size_log =
                    static_cast<unsigned>(std::bit_width(std::min(bit + sign, 63U) / 8));
                const unsigned lead_size = bit < (sign == 0 ? 7 : 5) ? 0 : 1;
                table[sign][bit] = {
                    static_cast<std::uint8_t>((sign == 0 ? unsigned8 : signed8) + size_log),
                    static_cast<std::uint8_t>(lead_size),
                    static_cast<std::uint8_t>(64 - (8U << size_log)),
                    static_cast<std::uint8_t>(lead_size + (1U << size_log))};
            }
        }
        return table;
    }();

    /// It has no branch on the number's size, which is hard to predict.
    JSONPLUG_ALWAYS_INLINE static char* put_integer(char* out, const Item& item) noexcept {
        const std::uint64_t sign = item.is_negative() ? 1 : 0;
        const auto bit = static_cast<unsigned>(63 - std::countl_zero((item.number - sign) | 1U));
        const IntegerForm form = integer_forms[sign][bit];
        sdk::format::put_byte(out, form.lead);
        sdk::format::put(out + form.lead_size, item.bits() << form.unused_bits);
        return out + form.size;
    }

    JSONPLUG_ALWAYS_INLINE char* put_size(char* out, Lead lead8, std::size_t size) noexcept {
        const unsigned size_log = sdk::format::size_log_of(size);
        if (size_log == 3) [[unlikely]] {
            return refuse_size();
        }
        return sdk::format::put(sdk::format::put_byte(out, lead8 + size_log), size, size_log);
    }

    JSONPLUG_ALWAYS_INLINE char* put_container(char* out, Lead short_lead, Lead lead16,
                                               std::uint64_t count) noexcept {
        if (count < 16) {
            return sdk::format::put_byte(out, short_lead + count);
        }
        const unsigned size_log = std::max(sdk::format::size_log_of(count), 1U);
        if (size_log == 3) [[unlikely]] {
            return refuse_size();
        }
        return sdk::format::put(sdk::format::put_byte(out, lead16 + size_log - 1), count, size_log);
    }

    static char* put_time(char* out, jsonplug_instant instant) noexcept {
        using sdk::format::put;
        using sdk::format::put_byte;
        const auto seconds = static_cast<std::uint64_t>(instant.seconds);
        const auto nanoseconds = static_cast<std::uint32_t>(instant.nanoseconds);
        if (seconds >> second_bits != 0) {
            out = put_byte(put_byte(put_byte(out, extension8), 12), timestamp);
            return put(put(out, nanoseconds), seconds);
        }
        const std::uint64_t both = std::uint64_t{nanoseconds} << second_bits | seconds;
        const unsigned size_log = both > UINT32_MAX ? 3 : 2;
        return put(put_byte(put_byte(out, fixed_extension1 + size_log), timestamp), both, size_log);
    }

    char* refuse_size() noexcept {
        return refuse(JSONPLUG_REFUSAL_OUT_OF_RANGE,
                      "MessagePack cannot hold a length of more than 32 bits");
    }
};

} // namespace jsonplug::msgpack_plugin
