#pragma once

#include "shortest_decimal.hpp"
#include "words.hpp"

#include <jsonplug/codec/numbers.hpp>

#include <algorithm>
#include <cmath>

// Each function returns the end of what it wrote, and may use Output::value_room bytes as scratch.
namespace jsonplug::native {

/// The text of each number below 10000, with leading zeros.
inline constexpr auto four_digits = [] {
    std::array<std::uint32_t, 10000> texts{};
    for (std::uint32_t n = 0; n < texts.size(); ++n) {
        texts[n] =
            0x30303030U | n / 1000 | (n / 100 % 10) << 8U | (n / 10 % 10) << 16U | (n % 10) << 24U;
    }
    return texts;
}();

inline constexpr std::uint64_t zero_digits = in_each_byte('0');

JSONPLUG_ALWAYS_INLINE inline std::uint64_t eight_digits(std::uint64_t value) noexcept {
    const auto narrow = static_cast<std::uint32_t>(value);
    return four_digits[narrow / 10000] | std::uint64_t{four_digits[narrow % 10000]} << 32U;
}

/// A value below 10^8. Its leading zeros are shifted out, which spares most branches on its length.
JSONPLUG_ALWAYS_INLINE inline char* write_leading_digits(char* out, std::uint64_t value) noexcept {
    if (value < four_digits.size()) {
        const std::uint32_t text = four_digits[value];
        const unsigned zeros = lowest_bit((text & 0x0F0F0FU) | 1U << 24U) / 8;
        store_word(out, text >> (8 * zeros));
        return out + 4 - zeros;
    }
    const std::uint64_t text = eight_digits(value);
    const unsigned zeros = lowest_bit(text & 0x0F0F0F0FU) / 8;
    store_word(out, text >> (8 * zeros));
    return out + 8 - zeros;
}

/// It branches on the length, which for the values of one field is mostly the same.
JSONPLUG_ALWAYS_INLINE inline char* write_unsigned(char* out, std::uint64_t value) noexcept {
    constexpr std::uint64_t group = powers_of_ten[8];
    if (value < group) {
        return write_leading_digits(out, value);
    }
    const std::uint64_t upper = value / group;
    const std::uint64_t lower = eight_digits(value - upper * group);
    if (upper < 10) {
        *out++ = static_cast<char>('0' + upper);
    } else if (upper < group) {
        out = write_leading_digits(out, upper);
    } else {
        out = write_leading_digits(out, upper / group);
        store_word(out, eight_digits(upper % group));
        out += 8;
    }
    store_word(out, lower);
    return out + 8;
}

JSONPLUG_ALWAYS_INLINE inline char* write_integer(char* out, Integer value) noexcept {
    *out = '-';
    return write_unsigned(out + static_cast<std::size_t>(value.negative), value.magnitude);
}

/// Seventeen digits in registers. Moving them about in memory would stall on each reload.
class Digits {
public:
    /// The first of the 17 is not zero.
    JSONPLUG_ALWAYS_INLINE explicit Digits(std::uint64_t value) noexcept {
        const auto upper = static_cast<std::uint32_t>(value / powers_of_ten[8]);
        first_ = static_cast<char>('0' + upper / 100'000'000);
        middle_ = eight_digits(upper % 100'000'000);
        last_ = eight_digits(value % powers_of_ten[8]);
    }

    /// Without the zeros at the end.
    JSONPLUG_ALWAYS_INLINE unsigned count() const noexcept {
        const auto zeros = [](std::uint64_t word) {
            return static_cast<unsigned>(std::countl_zero(word ^ zero_digits)) / 8;
        };
        return 17 - zeros(last_) - (zeros(middle_) & (0U - zeros(last_) / 8));
    }

    JSONPLUG_ALWAYS_INLINE void write(char* out) const noexcept {
        *out = first_;
        store_word(out + 1, middle_);
        store_word(out + 9, last_);
    }

    /// With a point after the first 1 to 16 digits.
    JSONPLUG_ALWAYS_INLINE void write(char* out, unsigned whole) const noexcept {
        write(out);
        out[whole] = '.';
        if (whole <= 8) {
            store_word(out + whole + 1, middle_ >> (8 * (whole - 1)));
            store_word(out + 10, last_);
        } else {
            store_word(out + whole + 1, last_ >> (8 * (whole - 9)));
        }
    }

private:
    char first_;
    std::uint64_t middle_;
    std::uint64_t last_;
};

/// Always with a fraction or an exponent.
JSONPLUG_ALWAYS_INLINE inline char* write_decimal(char* out, Decimal decimal) noexcept {
    const Digits digits(decimal.digits);
    const unsigned count = digits.count();
    const int whole = decimal.point;
    if (whole >= 1 && whole <= 16) {
        digits.write(out, static_cast<unsigned>(whole));
        return out + std::max(count, static_cast<unsigned>(whole) + 1) + 1;
    }
    if (whole <= 0 && whole > -5) {
        store_word(out, load_word("0.000000"));
        out += 2 - whole;
        digits.write(out);
        return out + count;
    }
    digits.write(out, 1);
    out += count == 1 ? 1 : count + 1;
    *out = 'e';
    return write_integer(out + 1, Integer::of(whole - 1));
}

/// The shortest digits that read back as the same float or double. Null for NaN and infinity.
template <class Real> JSONPLUG_NOINLINE char* write_real(char* out, Real value) noexcept {
    if (!std::isfinite(value)) [[unlikely]] {
        return nullptr;
    }
    *out = '-';
    out += std::signbit(value) ? 1 : 0;
    // Below this, neighbours lie less than 1 apart, so a whole number needs all of its digits.
    constexpr auto whole_limit = static_cast<Real>(std::is_same_v<Real, float> ? 1e6 : 1e15);
    if (const Real size = std::abs(value); size < whole_limit) {
        if (const auto whole = static_cast<std::int64_t>(size); static_cast<Real>(whole) == size) {
            out = write_unsigned(out, static_cast<std::uint64_t>(whole));
            store_word(out, load_word<std::uint16_t>(".0"));
            return out + 2;
        }
    }
    return write_decimal(out, decimal_by_dragonbox(value));
}

} // namespace jsonplug::native
