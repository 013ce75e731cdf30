#pragma once

#include "number_writing.hpp"

#include <array>
#include <bit>

// The usual floats, in both directions. A float's 24 bits leave so much of a word to spare that one
// multiplication settles nearly every case.
namespace jsonplug::native {

/// Rounds `digits` times ten to the `exponent`, by way of a double that may be a few steps off.
/// False where those steps could matter, and for a positive or very small exponent.
JSONPLUG_ALWAYS_INLINE inline bool round_clear_float(std::uint64_t digits, std::int64_t exponent,
                                                     bool negative, void* object) noexcept {
    static constexpr auto tenths = [] {
        std::array<double, powers_of_ten.size()> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = 1 / static_cast<double>(powers_of_ten[i]);
        }
        return table;
    }();
    const auto decimals = static_cast<std::uint64_t>(-exponent);
    if (decimals >= tenths.size() || digits > INT64_MAX) [[unlikely]] {
        return false;
    }
    const double near = static_cast<double>(static_cast<std::int64_t>(digits)) * tenths[decimals];
    constexpr std::uint64_t half_step = std::uint64_t{1} << 28U;
    constexpr std::uint64_t error = 8;
    if ((std::bit_cast<std::uint64_t>(near) - half_step + error) % (2 * half_step) < 2 * error)
        [[unlikely]] {
        return false;
    }
    store(object,
          std::bit_cast<std::uint32_t>(static_cast<float>(near)) | (negative ? 1U << 31U : 0));
    return true;
}

/// As `write_real`, and with the method of `find_plain_decimal`, for sizes from 2^-16 to 2^23.
JSONPLUG_ALWAYS_INLINE inline char* write_float(char* out, float value) noexcept {
    constexpr std::uint32_t hidden_bit = 1U << 23U;
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const int binary = static_cast<int>(bits >> 23U & 0xFFU) - 150;
    if (bits % hidden_bit == 0 || binary < -39 || binary >= 0) [[unlikely]] {
        return write_real(out, value);
    }
    // The value is significand * 2^binary, and ten to the `decimals` makes that step 1 to 10. All
    // of these have 40 bits after the point, and are exact.
    const int decimals = -((binary * int{log_of_two}) >> 20);
    constexpr std::uint64_t one = std::uint64_t{1} << 40U;
    const std::uint64_t step = powers_of_ten[static_cast<unsigned>(decimals)] << (40 + binary);
    const auto scaled = fast_float::full_multiplication(bits % hidden_bit + hidden_bit, step);
    const auto whole = static_cast<std::uint32_t>(scaled.high << 24U | scaled.low >> 40U);
    const std::uint64_t above_ten = whole % 10 * one + scaled.low % one;
    // A bound of the interval is never a multiple of ten here, but the value may lie midway.
    if (scaled.low % one == one / 2) [[unlikely]] {
        return write_real(out, value);
    }
    const unsigned rounds_up = above_ten + step / 2 > 10 * one ? 1 : 0;
    const unsigned needs_last = (above_ten > step / 2 ? 1 : 0) & ~rounds_up;
    const unsigned last = static_cast<unsigned>((above_ten + one / 2) / one) & (0 - needs_last);

    const std::uint64_t padded = eight_digits(whole / 10 + rounds_up);
    const unsigned zeros_before = lowest_bit(padded ^ zero_digits) / 8;
    const unsigned zeros_after = leading_zeros(padded ^ zero_digits) / 8;
    const std::uint64_t leading = padded >> (8 * zeros_before);
    const unsigned leading_count = 8 - zeros_before;
    unsigned count = leading_count + needs_last - (zeros_after & (needs_last - 1));
    const int point = static_cast<int>(leading_count) + 1 - decimals;

    *out = '-';
    out += bits >> 31U;
    if (point > 0) {
        store_word(out, leading);
        out[point] = '.';
        store_word(++out + point, leading >> (8 * point));
        count = std::max(count, static_cast<unsigned>(point) + 1);
    } else {
        store_word(out, load_word("0.000000"));
        out += 2 - point;
        store_word(out, leading);
    }
    out[leading_count] = static_cast<char>('0' + last);
    return out + count;
}

} // namespace jsonplug::native
