#pragma once

#include "wire.hpp"

#include <array>

namespace jsonplug::msgpack_plugin {

/// Reads every item of MessagePack, in any of its encodings.
class Decoder : public sdk::format::Decoder {
public:
    template <class Take> JSONPLUG_ALWAYS_INLINE At read(At at, Take take) {
        if (left(at) == 0) [[unlikely]] {
            return take(Item::cut_off(), at);
        }
        const unsigned lead = static_cast<unsigned char>(*at++);
        if (starts_integer[lead]) {
            return read_integer(at, lead, take);
        }
        if (lead - short_string < 32) {
            return read_string(at, JSONPLUG_ITEM_TEXT, lead - short_string, take);
        }
        if (lead - short_array < 16) {
            return read_array(at, lead - short_array, take);
        }
        if (lead - short_map < 16) {
            return read_map(at, lead - short_map, take);
        }
        if (lead == double_real) {
            return left(at) >= 8
                       ? take(Item::double_real(real_at<double, std::uint64_t>(at)), at + 8)
                       : take(Item::cut_off(), at);
        }
        if (lead == single) {
            return left(at) >= 4 ? take(Item::single(real_at<float, std::uint32_t>(at)), at + 4)
                                 : take(Item::cut_off(), at);
        }
        if (lead == false_value || lead == true_value) {
            return take(Item::boolean(lead == true_value), at);
        }
        if (lead == nil) {
            return take(Item::null(), at);
        }
        if (lead - string8 < 3) {
            const std::uint64_t size = read_count(at, lead - string8);
            return read_string(at, JSONPLUG_ITEM_TEXT, size, take);
        }
        if (lead - binary8 < 3) {
            const std::uint64_t size = read_count(at, lead - binary8);
            return read_string(at, JSONPLUG_ITEM_BYTES, size, take);
        }
        if (lead - array16 < 2) {
            const std::uint64_t count = read_count(at, lead - array16 + 1);
            return read_array(at, count, take);
        }
        if (lead - map16 < 2) {
            const std::uint64_t count = read_count(at, lead - map16 + 1);
            return read_map(at, count, take);
        }
        if (lead - fixed_extension1 < 5) {
            return read_extension(at, std::uint64_t{1} << (lead - fixed_extension1), take);
        }
        if (lead - extension8 < 3) {
            const std::uint64_t size = read_count(at, lead - extension8);
            return read_extension(at, size, take);
        }
        return take(Item::fault("no item starts with the byte 0xC1"), at);
    }

private:
    static constexpr auto starts_integer = [] {
        std::array<bool, 256> table{};
        for (unsigned lead = 0; lead < table.size(); ++lead) {
            table[lead] = lead < short_map || lead - unsigned8 < 8 || lead >= small_negative;
        }
        return table;
    }();

    template <class Real, class Word> static Real real_at(At at) noexcept {
        return std::bit_cast<Real>(sdk::format::load<Word>(at));
    }

    /// A count that is cut off is more than any input can hold.
    JSONPLUG_ALWAYS_INLINE std::uint64_t read_count(At& at, unsigned size_log) const noexcept {
        const std::size_t size = std::size_t{1} << size_log;
        if (size > left(at)) [[unlikely]] {
            return UINT64_MAX;
        }
        const std::uint64_t count = sdk::format::load(at, size, left(at));
        at += size;
        return count;
    }

    /// It has no branch on the number's size or sign, which are hard to predict. A small number is
    /// its own first byte, and is read as a signed one of that size.
    template <class Take> JSONPLUG_ALWAYS_INLINE At read_integer(At at, unsigned lead, Take& take) {
        const unsigned is_small = lead - unsigned8 < 8 ? 0 : 1;
        const unsigned size = 1U << (lead & 3U & (is_small - 1));
        at -= is_small;
        std::uint64_t bits = 0;
        if (left(at) >= 8) [[likely]] {
            bits = sdk::format::load<std::uint64_t>(at);
        } else if (size <= left(at)) {
            bits = sdk::format::load(at, size, 0) << (64 - 8 * size);
        } else {
            return take(Item::cut_off(), at);
        }
        const std::uint64_t sign = bits >> 63U & (lead >= signed8 ? 1U : 0U);
        const std::uint64_t magnitude = ((bits ^ (0 - sign)) >> (64 - 8 * size)) + sign;
        return take(
            Item::integer(magnitude, static_cast<std::uint32_t>(sign) * JSONPLUG_ITEM_IS_NEGATIVE),
            at + size);
    }

    template <class Take>
    JSONPLUG_ALWAYS_INLINE At read_string(At at, std::uint32_t kind, std::uint64_t size,
                                          Take& take) {
        return size <= left(at) ? take(Item::with_text(kind, {at, size}), at + size)
                                : take(Item::cut_off(), at);
    }

    template <class Take>
    JSONPLUG_ALWAYS_INLINE At read_array(At at, std::uint64_t count, Take& take) {
        return count <= left(at) ? take(Item::array(count), at) : take(Item::cut_off(), at);
    }

    template <class Take>
    JSONPLUG_ALWAYS_INLINE At read_map(At at, std::uint64_t count, Take& take) {
        return count <= left(at) / 2 ? take(Item::object(count), at) : take(Item::cut_off(), at);
    }

    template <class Take>
    JSONPLUG_ALWAYS_INLINE At read_extension(At at, std::uint64_t size, Take& take) {
        if (size >= left(at)) {
            return take(Item::cut_off(), at);
        }
        const bool is_time = static_cast<unsigned char>(*at) == timestamp;
        return is_time ? take(time_in({at + 1, size}), at + 1 + size)
                       : take(Item::foreign("an extension that is no timestamp"), at + 1 + size);
    }

    JSONPLUG_ALWAYS_INLINE static Item time_in(std::string_view bytes) noexcept {
        using sdk::format::load;
        std::uint64_t seconds = 0;
        std::uint64_t nanoseconds = 0;
        if (bytes.size() == 4) {
            seconds = load<std::uint32_t>(bytes.data());
        } else if (bytes.size() == 8) {
            nanoseconds = load<std::uint64_t>(bytes.data()) >> second_bits;
            seconds = load<std::uint64_t>(bytes.data()) - (nanoseconds << second_bits);
        } else if (bytes.size() == 12) {
            nanoseconds = load<std::uint32_t>(bytes.data());
            seconds = load<std::uint64_t>(bytes.data() + 4);
        } else {
            return Item::fault("a timestamp must have 4, 8 or 12 bytes");
        }
        return nanoseconds < 1'000'000'000
                   ? Item::time({static_cast<std::int64_t>(seconds),
                                 static_cast<std::int64_t>(nanoseconds)})
                   : Item::fault("a timestamp has more than 999,999,999 nanoseconds");
    }
};

} // namespace jsonplug::msgpack_plugin
