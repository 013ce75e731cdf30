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
    const unsigned length = count_digits(digits);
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

/// The sizes of the doubles that `find_plain_decimal` takes. They are written without an exponent.
inline constexpr double least_plain = 1e-5;
inline constexpr double beyond_plain = 1e14;

/// log10(2), with 20 bits after the point.
inline constexpr unsigned log_of_two = 315653;

/// The power of ten that brings one, halved so many times, to between 1 and 10.
constexpr unsigned decimals_for(unsigned halvings) noexcept {
    return (halvings * log_of_two + 0xFFFFF) >> 20U;
}

/// Dragonbox branches on whether the last digit is needed, which no processor can predict. This
/// way, after Giulietti's Schubfach, has no such branch. It returns false for other sizes, for a
/// tie, and for a power of two, whose lower neighbour is nearer.
///
/// Scaled by a power of ten, neighbouring doubles lie from 1 to 10 apart. So the nearest integer
/// reads back, and at most one multiple of ten does too; that one is the shorter. At these sizes
/// no multiple of ten lies midway between two doubles.
JSONPLUG_ALWAYS_INLINE inline bool find_plain_decimal(double value, SplitDecimal& found) noexcept {
    // The scaled distance between neighbours. It and what follows have 60 bits after the point,
    // and are exact.
    static constexpr auto steps = [] {
        std::array<std::uint64_t, 70> table{};
        for (unsigned halvings = 1; halvings < table.size(); ++halvings) {
            table[halvings] = std::uint64_t{1} << (60 + decimals_for(halvings) - halvings);
            for (unsigned i = 0; i < decimals_for(halvings); ++i) {
                table[halvings] *= 5;
            }
        }
        return table;
    }();
    constexpr std::uint64_t one = std::uint64_t{1} << 60U;
    constexpr std::uint64_t hidden_bit = std::uint64_t{1} << 52U;
    constexpr auto least = std::bit_cast<std::uint64_t>(least_plain);
    const std::uint64_t bits = std::bit_cast<std::uint64_t>(value) & INT64_MAX;
    if (bits - least >= std::bit_cast<std::uint64_t>(beyond_plain) - least ||
        bits % hidden_bit == 0) [[unlikely]] {
        return false;
    }
    const auto halvings = static_cast<unsigned>(1075 - (bits >> 52U));
    const std::uint64_t step = steps[halvings];
    const auto scaled =
        fast_float::full_multiplication((bits % hidden_bit + hidden_bit) << 4U, step);
    if (scaled.low == std::uint64_t{1} << 63U) [[unlikely]] {
        return false;
    }
    const std::uint64_t tens = scaled.high / 10;
    const std::uint64_t last_digit = scaled.high - 10 * tens;
    const std::uint64_t above_ten = last_digit * one + (scaled.low >> 4U);
    const unsigned rounds_up = above_ten + step / 2 > 10 * one ? 1 : 0;
    const unsigned needs_last = (above_ten > step / 2 ? 1 : 0) & ~rounds_up;
    found.leading = tens + rounds_up;
    found.last = static_cast<unsigned>(last_digit + (scaled.low >> 63U)) & (0 - needs_last);
    found.is_short = found.leading < powers_of_ten[15] ? 1 : 0;
    found.point = static_cast<int>(17 - decimals_for(halvings) - found.is_short);
    return true;
}

} // namespace jsonplug::native
