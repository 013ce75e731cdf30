#pragma once

#include "source.hpp"
#include "words.hpp"

#include <jsonplug/codec/exact_number.hpp>
#include <jsonplug/codec/numbers.hpp>

#include <fast_float/fast_float.h>

#include <cmath>

// Each function that takes a position returns the one after the number, or null to stop.
namespace jsonplug::native {

constexpr bool is_exponent_mark(char c) noexcept {
    return (c | 0x20) == 'e';
}

/// Only "0" itself may start with a zero. It is one test, since the first digit is not predictable.
constexpr bool has_leading_zero(std::uint64_t first_digit, std::size_t count) noexcept {
    return first_digit + (count == 1 ? 1 : 0) == '0';
}

/// Whether a run of more than 18 digits has ended, and has at most 19 after its leading zeros.
inline bool is_short_without_zeros(const char* digits, std::size_t count) noexcept {
    const std::uint64_t others = load_word(digits) ^ in_each_byte('0');
    return !is_digit(digits[count]) && others != 0 && count - lowest_bit(others) / 8 <= 19;
}

/// The top bit of the first byte that is no digit is set, and none before it.
constexpr std::uint64_t non_digits(std::uint64_t word) noexcept {
    return ((word + in_each_byte(0x46)) | (word - in_each_byte('0'))) & in_each_byte(0x80);
}

/// The number that eight digits spell. Zero bytes count as the digit 0.
constexpr std::uint64_t value_of_digits(std::uint64_t word) noexcept {
    word = ((word & in_each_byte(0x0F)) * (10 * 0x100 + 1)) >> 8U;
    word = ((word & 0x00FF00FF00FF00FFU) * (100 * 0x10000 + 1)) >> 16U;
    return ((word & 0x0000FFFF0000FFFFU) * (10000 * 0x100000000U + 1)) >> 32U;
}

/// The digits at the start of a text.
struct DigitRun {
    std::uint64_t value;
    std::size_t count;
};

/// Adds up to eight digits that follow the run. The value wraps past 19.
JSONPLUG_ALWAYS_INLINE inline DigitRun extend(DigitRun run, const char* text) noexcept {
    const std::uint64_t word = load_word(text + run.count);
    const std::uint64_t stops = non_digits(word);
    if (stops == 0) {
        return {run.value * powers_of_ten[8] + value_of_digits(word), run.count + 8};
    }
    const unsigned stop = lowest_bit(stops);
    return {run.value * powers_of_ten[stop / 8] + value_of_digits(word << 8U << (63 - stop)),
            run.count + stop / 8};
}

JSONPLUG_ALWAYS_INLINE inline const char* skip_digits(const Source& source,
                                                      const char* at) noexcept {
    for (;; at += 8) {
        if (const std::uint64_t stops = non_digits(load_word(source.window(at))); stops != 0) {
            return at + lowest_bit(stops) / 8;
        }
    }
}

/// Checks the grammar only.
JSONPLUG_ALWAYS_INLINE inline const char* skip_number(const Source& source,
                                                      const char* at) noexcept {
    if (*at == '-') {
        ++at;
    }
    if (!is_digit(*at)) {
        return nullptr;
    }
    at = *at == '0' ? at + 1 : skip_digits(source, at);
    if (*at == '.') {
        if (!is_digit(at[1])) {
            return nullptr;
        }
        at = skip_digits(source, at + 1);
    }
    if (is_exponent_mark(*at)) {
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        return is_digit(*at) ? skip_digits(source, at) : nullptr;
    }
    return at;
}

/// Any number at all: long, with an exponent, or malformed.
template <class Real>
JSONPLUG_NOINLINE const char* read_any_real(const Source& source, const char* at,
                                            void* object) noexcept {
    const char* end = skip_number(source, at);
    if (end == nullptr) {
        return nullptr;
    }
    // Versions differ in what they call an error, but all give infinity or zero out of range.
    Real value = 0;
    fast_float::from_chars(at, end, value);
    store(object, value);
    return std::isfinite(value) ? end : nullptr;
}

/// The Eisel-Lemire method with one multiplication, which is the bulk of fast_float's core. That
/// is exact unless the value is nearly midway between two doubles, zero or extreme: then false.
JSONPLUG_ALWAYS_INLINE inline bool round_clear_case(std::uint64_t digits, std::int64_t exponent,
                                                    bool negative, void* object) noexcept {
    if (digits == 0 || exponent < -280 || exponent > 280) [[unlikely]] {
        return false;
    }
    using fast_float::powers;
    const unsigned zeros = leading_zeros(digits);
    const std::uint64_t power =
        powers::power_of_five_128[2 * (exponent - powers::smallest_power_of_five)];
    const std::uint64_t product = fast_float::full_multiplication(digits << zeros, power).high;
    const std::uint64_t top = product >> 63U;
    // 53 bits, and ten to round by. What was cut off adds less than 2 to them.
    const std::uint64_t scaled = product >> top;
    if ((scaled - (0x200 - 2)) % 0x400 <= 2) [[unlikely]] {
        return false;
    }
    const auto biased = static_cast<std::uint64_t>(((217706 * exponent) >> 16) + 1085);
    const std::uint64_t upper_bits = (negative ? 0x800 : 0) + biased - zeros + top;
    store(object, (upper_bits << 52U) + ((scaled + 0x200) >> 10U));
    return true;
}

/// Rounds up to 19 digits through fast_float's core. False where that cannot decide, or overflows.
template <class Real>
JSONPLUG_NOINLINE bool round_digits(std::uint64_t digits, std::int64_t exponent, bool negative,
                                    void* object) noexcept {
    using Format = fast_float::binary_format<Real>;
    const auto rounded = fast_float::compute_float<Format>(exponent, digits);
    if (rounded.power2 < 0 || rounded.power2 == Format::infinite_power()) {
        return false;
    }
    Real value;
    fast_float::to_float(negative, rounded, value);
    store(object, value);
    return true;
}

/// Adds an exponent of up to three digits, and returns its length from the mark on, or 0.
inline std::size_t add_short_exponent(const char* mark, std::int64_t& exponent) noexcept {
    const char* const digits = mark + (mark[1] == '+' || mark[1] == '-' ? 2 : 1);
    const char* end = digits;
    std::int64_t value = 0;
    for (; end < digits + 3 && is_digit(*end); ++end) {
        value = 10 * value + (*end - '0');
    }
    exponent += mark[1] == '-' ? -value : value;
    return end == digits || is_digit(*end) ? 0 : static_cast<std::size_t>(end - mark);
}

struct LongInteger {
    std::uint64_t magnitude;
    const char* end;
};

/// An integer of any length. The end is null for another number, and past 64 bits.
JSONPLUG_NOINLINE inline LongInteger read_long_integer(const Source& source,
                                                       const char* at) noexcept {
    const char* end = skip_number(source, at);
    std::uint64_t magnitude = 0;
    const bool is_integer =
        end != nullptr && std::from_chars(at + (*at == '-' ? 1 : 0), end, magnitude) ==
                              std::from_chars_result{end, std::errc()};
    return {magnitude, is_integer ? end : nullptr};
}

} // namespace jsonplug::native
