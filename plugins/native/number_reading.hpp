#pragma once

#include "source.hpp"
#include "words.hpp"

#include <jsonplug/sdk/direct/numbers.hpp>

#include <fast_float/fast_float.h>

#include <cmath>

// Each function that takes a position answers the one after the number, or null to stop.
namespace jsonplug::native {

constexpr bool is_digit(char c) noexcept {
    return static_cast<unsigned char>(c - '0') < 10;
}

constexpr bool is_exponent_mark(char c) noexcept {
    return (c | 0x20) == 'e';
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

/// Appends up to 24 digits to `value`, which wraps past 19, and answers their count. The length
/// of a run comes from arithmetic, for a loop over digits would mispredict its end.
[[gnu::always_inline]] inline std::size_t append_digits(const char* text,
                                                        std::uint64_t& value) noexcept {
#pragma GCC unroll 3
    for (std::size_t count = 0; count < 24; count += 8) {
        const std::uint64_t word = load_word(text + count);
        const std::uint64_t stops = non_digits(word);
        if (stops != 0) {
            const unsigned stop = lowest_bit(stops);
            value = value * powers_of_ten[stop / 8] + value_of_digits(word << 8U << (63 - stop));
            return count + stop / 8;
        }
        value = value * powers_of_ten[8] + value_of_digits(word);
    }
    return 24;
}

[[gnu::always_inline]] inline const char* skip_digits(const Source& source,
                                                      const char* at) noexcept {
    for (;; at += 8) {
        if (const std::uint64_t stops = non_digits(load_word(source.window(at))); stops != 0) {
            return at + lowest_bit(stops) / 8;
        }
    }
}

/// Checks the grammar only.
[[gnu::always_inline]] inline const char* skip_number(const Source& source,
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
[[gnu::noinline]] const char* read_any_real(const Source& source, const char* at,
                                            void* object) noexcept {
    const char* end = skip_number(source, at);
    if (end == nullptr) {
        return nullptr;
    }
    // Versions differ in what they call an error, but all give infinity or zero out of range.
    Real value = 0;
    fast_float::from_chars(at, end, value);
    sdk::direct::store(object, value);
    return std::isfinite(value) ? end : nullptr;
}

/// Adds an exponent of up to three digits, and answers its length from the mark on, or 0.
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

/// Up to 19 digits go straight into fast_float's core, which rounds them correctly.
template <class Real>
[[gnu::always_inline]] inline const char* read_real(const Source& source, const char* at,
                                                    void* object) noexcept {
    using Format = fast_float::binary_format<Real>;
    const char* const text = source.window(at);
    bool negative = *text == '-';
    const char* const first = text + (negative ? 1 : 0);
    std::uint64_t digits = 0;
    const char* end = first;
    // Whole parts are mostly short and alike, so here a loop is predicted and beats arithmetic.
    for (; end < first + 20 && is_digit(*end); ++end) {
        digits = 10 * digits + static_cast<unsigned>(*end - '0');
    }
    auto count = static_cast<std::size_t>(end - first);
    if (count == 0 || (*first == '0' && count > 1)) [[unlikely]] {
        return nullptr;
    }
    std::int64_t exponent = 0;
    if (*end == '.') {
        const std::size_t decimals = append_digits(end + 1, digits);
        if (decimals == 0) [[unlikely]] {
            return nullptr;
        }
        end += 1 + decimals;
        count += decimals;
        exponent = -static_cast<std::int64_t>(decimals);
    } else if (*first == '0' && !is_exponent_mark(*end)) {
        negative = false;
    }
    if (count > 19) [[unlikely]] {
        return read_any_real<Real>(source, at, object);
    }
    if (is_exponent_mark(*end)) [[unlikely]] {
        const std::size_t size = add_short_exponent(end, exponent);
        if (size == 0) {
            return read_any_real<Real>(source, at, object);
        }
        end += size;
    }
    const auto rounded = fast_float::compute_float<Format>(exponent, digits);
    if (rounded.power2 < 0 || rounded.power2 == Format::infinite_power()) [[unlikely]] {
        return read_any_real<Real>(source, at, object);
    }
    Real value;
    fast_float::to_float(negative, rounded, value);
    sdk::direct::store(object, value);
    return at + (end - text);
}

/// An integer of up to 19 digits. Null for anything else, valid or not.
[[gnu::always_inline]] inline const char* read_short_integer(const Source& source, const char* at,
                                                             sdk::direct::Integer& value) noexcept {
    if (*at == '-') [[unlikely]] {
        value.negative = true;
        ++at;
    }
    const char* const text = source.window(at);
    const std::size_t count = append_digits(text, value.magnitude);
    if (count - 1 >= 19 || (*text == '0' && count > 1) || text[count] == '.' ||
        is_exponent_mark(text[count])) [[unlikely]] {
        return nullptr;
    }
    return at + count;
}

[[gnu::noinline]] inline const char* read_any_integer(const Source& source, const char* at,
                                                      const sdk::direct::Node& node,
                                                      void* object) noexcept {
    const char* end = skip_number(source, at);
    if (end == nullptr) {
        return nullptr;
    }
    sdk::direct::Integer integer{.negative = *at == '-'};
    const char* digit = at + (integer.negative ? 1 : 0);
    if (skip_digits(source, digit) != end) {
        double real = 0;
        return read_any_real<double>(source, at, &real) != nullptr &&
                       sdk::direct::store_whole(node, object, real)
                   ? end
                   : nullptr;
    }
    for (; digit != end; ++digit) {
        if (__builtin_mul_overflow(integer.magnitude, 10, &integer.magnitude) ||
            __builtin_add_overflow(integer.magnitude, *digit - '0', &integer.magnitude)) {
            return nullptr;
        }
    }
    return sdk::direct::store_integer(node, object, integer) ? end : nullptr;
}

[[gnu::always_inline]] inline const char* read_integer(const Source& source, const char* at,
                                                       const sdk::direct::Node& node,
                                                       void* object) noexcept {
    sdk::direct::Integer value;
    const char* end = read_short_integer(source, at, value);
    if (end == nullptr) [[unlikely]] {
        return read_any_integer(source, at, node, object);
    }
    return sdk::direct::store_integer(node, object, value) ? end : nullptr;
}

} // namespace jsonplug::native
