#pragma once

#include "text/numbers.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <bit>
#include <cstring>

// Short cuts for numbers that arrive as text. Their length is known, so no loop need find the end.
namespace jsonplug::detail {

/// So many cannot overflow 64 bits.
inline constexpr std::size_t most_short_digits = 19;

/// Appends to `value` the digits of the text from `at` on. False if there is anything else.
JSONPLUG_ALWAYS_INLINE inline bool append_digits(std::string_view text, std::size_t at,
                                                 std::uint64_t& value) noexcept {
    if (text.size() < 8 || std::endian::native != std::endian::little) {
        for (; at < text.size() && is_digit(text[at]); ++at) {
            value = 10 * value + static_cast<unsigned>(text[at] - '0');
        }
        return at == text.size();
    }
    static constexpr std::array<std::uint32_t, 9> scales{
        1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
    const auto append = [&](std::size_t start, std::size_t count) {
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + start, sizeof word);
        const std::uint64_t kept = UINT64_MAX << (64 - 8 * count);
        word = (word & kept) | (0x3030303030303030U & ~kept);
        value = value * scales[count] + fast_float::parse_eight_digits_unrolled(word);
        return fast_float::is_made_of_eight_digits_fast(word);
    };
    for (; text.size() - at > 8; at += 8) {
        if (!append(at, 8)) {
            return false;
        }
    }
    // The last eight bytes overlap what has been taken, which is masked.
    return at == text.size() || append(text.size() - 8, text.size() - at);
}

/// For up to 19 digits without a sign. False for anything else.
inline bool read_short_natural(std::string_view text, std::uint64_t& value) noexcept {
    value = 0;
    return text.size() <= most_short_digits && append_digits(text, 0, value);
}

/// For up to 19 digits with a point among them. False for anything else, and for a close call.
/// `digits` becomes the number without its sign and point.
JSONPLUG_ALWAYS_INLINE inline bool read_short_fraction(std::string_view text, double& value,
                                                       std::uint64_t& digits) noexcept {
    const bool negative = text.starts_with('-');
    std::size_t at = negative ? 1 : 0;
    if (text.size() - at > most_short_digits + 1) {
        return false;
    }
    digits = 0;
    for (; at < text.size() && is_digit(text[at]); ++at) {
        digits = 10 * digits + static_cast<unsigned>(text[at] - '0');
    }
    if (at == text.size() || text[at] != '.' || !append_digits(text, at + 1, digits)) {
        return false;
    }
    const auto rounded = fast_float::compute_float<fast_float::binary_format<double>>(
        -static_cast<std::int64_t>(text.size() - at - 1), digits);
    fast_float::to_float(negative, rounded, value);
    return rounded.power2 >= 0;
}

} // namespace jsonplug::detail
