#pragma once

#include <jsonplug/codec/numbers.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Eight bytes of text at a time, in a general register. The first byte is the lowest.
namespace jsonplug::native {

using namespace codec;
using extensions::leading_zeros;
using extensions::lowest_bit;

static_assert(std::endian::native == std::endian::little);

template <class Word = std::uint64_t> Word load_word(const char* bytes) noexcept {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

template <class Word> void store_word(char* bytes, Word word) noexcept {
    std::memcpy(bytes, &word, sizeof word);
}

constexpr std::uint64_t in_each_byte(unsigned char byte) noexcept {
    return 0x0101010101010101U * byte;
}

inline constexpr auto powers_of_ten = [] {
    std::array<std::uint64_t, 20> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = 10 * powers[i - 1];
    }
    return powers;
}();

/// The value is not zero.
JSONPLUG_ALWAYS_INLINE inline unsigned count_digits(std::uint64_t value) noexcept {
    // 1233 / 4096 is just below log10(2).
    const unsigned fewest = (64 - leading_zeros(value)) * 1233 >> 12U;
    return fewest + (value >= powers_of_ten[fewest] ? 1U : 0U);
}

} // namespace jsonplug::native
