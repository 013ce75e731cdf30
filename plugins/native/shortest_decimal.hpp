#pragma once

#include "words.hpp"

#include <dragonbox/dragonbox.h>
#include <fast_float/fast_float.h>

// The shortest decimal that reads back as a real, without its sign.
namespace jsonplug::native {

/// 0.digits * 10^point. There are 17 digits, with zeros at the end only.
struct Decimal {
    std::uint64_t digits;
    int point;
};

/// The value is finite and not zero.
template <class Real> Decimal decimal_by_dragonbox(Real value) noexcept {
    namespace policy = jkj::dragonbox::policy;
    const auto decimal =
        jkj::dragonbox::to_decimal(value, policy::sign::ignore, policy::trailing_zero::ignore);
    const std::uint64_t digits = decimal.significand;
    // 1233 / 4096 is just below log10(2).
    unsigned length = (64 - leading_zeros(digits)) * 1233 >> 12U;
    length += digits >= powers_of_ten[length] ? 1U : 0U;
    return {digits * powers_of_ten[17 - length], decimal.exponent + static_cast<int>(length)};
}

/// 0.leading last * 10^point, where `leading` has 15 or 16 digits and `last` is one more.
struct SplitDecimal {
    std::uint64_t leading;
    unsigned last;
    /// Whether `leading` has 15.
    unsigned is_short;
    int point;
};

/// Dragonbox branches on whether the last digit is needed, which no processor can predict. This
/// way, after Giulietti's Schubfach, has no such branch, and answers false for any close call.
///
/// Scaled by a power of ten, neighbouring doubles lie from 1 to 10 apart. So the nearest integer
/// reads back, and at most one multiple of ten does too; that one is the shorter.
[[gnu::always_inline]] inline bool find_clear_decimal(double value, SplitDecimal& found) noexcept {
    constexpr std::uint64_t hidden_bit = std::uint64_t{1} << 52U;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const int binary = static_cast<int>(bits >> 52U & 0x7FFU) - 1075;
    const int decimal = (binary * 315653) >> 20; // floor(log10(2^binary))
    // Below a power of two the neighbour is nearer. The range leaves out the end of the table of
    // powers, and what is not finite.
    if (bits % hidden_bit == 0 || decimal < -290 || decimal > 290) [[unlikely]] {
        return false;
    }
    const std::uint64_t* power =
        &fast_float::powers::power_of_five_128
            [2 * static_cast<std::size_t>(-decimal - fast_float::powers::smallest_power_of_five)];
    const int shift = binary + ((-decimal * 217706) >> 16) + 1; // from 1 to 4
    const std::uint64_t significand = (bits % hidden_bit + hidden_bit) << shift;
    const auto upper = fast_float::full_multiplication(significand, power[0]);
    const std::uint64_t fraction =
        upper.low + fast_float::full_multiplication(significand, power[1]).high;
    const std::uint64_t whole = upper.high + (fraction < upper.low ? 1 : 0);

    // These have 60 bits after the point, and are off by less than `error`.
    constexpr std::uint64_t ten = std::uint64_t{10} << 60U;
    constexpr std::uint64_t error = 16;
    const std::uint64_t tens = whole / 10;
    const std::uint64_t last_digit = whole - 10 * tens;
    const std::uint64_t above_ten = last_digit << 60U | fraction >> 4U;
    const std::uint64_t half_step = power[0] >> (5 - shift);
    const auto is_close = [](std::uint64_t a, std::uint64_t b) {
        return a - b + error < 2 * error;
    };
    if (is_close(above_ten, half_step) || is_close(above_ten + half_step, ten) ||
        is_close(fraction, std::uint64_t{1} << 63U)) [[unlikely]] {
        return false;
    }
    const unsigned rounds_up = above_ten + half_step > ten ? 1 : 0;
    const unsigned needs_last = (above_ten > half_step ? 1 : 0) & ~rounds_up;
    found.leading = tens + rounds_up;
    found.last = static_cast<unsigned>(last_digit + (fraction >> 63U)) & (0 - needs_last);
    found.is_short = found.leading < powers_of_ten[15] ? 1 : 0;
    found.point = decimal + 17 - static_cast<int>(found.is_short);
    return true;
}

} // namespace jsonplug::native
