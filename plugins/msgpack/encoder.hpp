#pragma once

#include "wire.hpp"

#include <algorithm>

namespace jsonplug::msgpack_plugin {

/// Writes integers, counts and times in their shortest encodings. A real keeps its width.
class Encoder : public sdk::format::Encoder {
public:
    static constexpr std::uint32_t forms = sdk::format::takes_bytes | sdk::format::takes_times;

    [[gnu::always_inline]] char* write(char* out, const Item& item) noexcept {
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
            return item.text.size < 32
                       ? put(put_byte(out, short_string + item.text.size), item.view())
                       : put_string(out, string8, item.view());
        case JSONPLUG_ITEM_BYTES:
            return put_string(out, binary8, item.view());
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

private:
    /// It has no branch on the number's size, which is hard to predict.
    [[gnu::always_inline]] static char* put_integer(char* out, const Item& item) noexcept {
        using sdk::format::choose;
        const bool is_negative = item.is_negative();
        const bool is_small = item.number <= (is_negative ? 32 : 127);
        // A negative number needs a bit for its sign.
        const unsigned size_log =
            sdk::format::size_log_of(is_negative ? 2 * (item.number - 1) : item.number);
        const unsigned lead = (is_negative ? signed8 : unsigned8) + size_log;
        out = sdk::format::put_byte(out, choose(is_small, item.bits(), lead));
        sdk::format::put(out, item.bits(), size_log);
        return out + (1U << size_log) - (is_small ? 1 : 0);
    }

    [[gnu::always_inline]] char* put_string(char* out, Lead lead8,
                                            std::string_view bytes) noexcept {
        const unsigned size_log = sdk::format::size_log_of(bytes.size());
        if (size_log == 3) [[unlikely]] {
            return refuse_size();
        }
        out = sdk::format::put_byte(out, lead8 + size_log);
        return sdk::format::put(sdk::format::put(out, bytes.size(), size_log), bytes);
    }

    [[gnu::always_inline]] char* put_container(char* out, Lead short_lead, Lead lead16,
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
