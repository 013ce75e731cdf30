#pragma once

#include "words.hpp"

#include <jsonplug/sdk/direct/numbers.hpp>

#include <dragonbox/dragonbox.h>

#include <cmath>

// Each function answers the end of what it wrote, and may use `number_room` bytes as scratch.
namespace jsonplug::native {

inline constexpr std::size_t number_room = 48;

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

[[gnu::always_inline]] inline std::uint64_t eight_digits(std::uint64_t value) noexcept {
    const auto narrow = static_cast<std::uint32_t>(value);
    return four_digits[narrow / 10000] | std::uint64_t{four_digits[narrow % 10000]} << 32U;
}

/// A value below 10^8. Its leading zeros are shifted out, so its length needs no branch.
[[gnu::always_inline]] inline char* write_leading_digits(char* out, std::uint64_t value) noexcept {
    const std::uint64_t text = eight_digits(value);
    const unsigned zeros = lowest_bit((text ^ zero_digits) | std::uint64_t{1} << 56U) / 8;
    store_word(out, text >> (8 * zeros));
    return out + 8 - zeros;
}

[[gnu::always_inline]] inline char* write_unsigned(char* out, std::uint64_t value) noexcept {
    constexpr std::uint64_t group = powers_of_ten[8];
    if (value < group) {
        return write_leading_digits(out, value);
    }
    const std::uint64_t upper = value / group;
    if (upper < group) {
        out = write_leading_digits(out, upper);
    } else {
        out = write_leading_digits(out, upper / group);
        store_word(out, eight_digits(upper % group));
        out += 8;
    }
    store_word(out, eight_digits(value % group));
    return out + 8;
}

[[gnu::always_inline]] inline char* write_integer(char* out, sdk::direct::Integer value) noexcept {
    *out = '-';
    return write_unsigned(out + (value.negative ? 1 : 0), value.magnitude);
}

/// Seventeen digits in registers. Moving them about in memory would stall on each reload.
class Digits {
public:
    /// The first of the 17 is not zero.
    [[gnu::always_inline]] explicit Digits(std::uint64_t value) noexcept {
        const auto upper = static_cast<std::uint32_t>(value / powers_of_ten[8]);
        first_ = static_cast<char>('0' + upper / 100'000'000);
        middle_ = eight_digits(upper % 100'000'000);
        last_ = eight_digits(value % powers_of_ten[8]);
    }

    /// Without the zeros at the end.
    [[gnu::always_inline]] unsigned count() const noexcept {
        if (last_ != zero_digits) {
            return 17 - leading_zeros(last_ ^ zero_digits) / 8;
        }
        return middle_ != zero_digits ? 9 - leading_zeros(middle_ ^ zero_digits) / 8 : 1;
    }

    [[gnu::always_inline]] void write(char* out) const noexcept {
        *out = first_;
        store_word(out + 1, middle_);
        store_word(out + 9, last_);
    }

    /// With a point after the first 1 to 16 digits.
    [[gnu::always_inline]] void write(char* out, unsigned whole) const noexcept {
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

/// significand * 10^exponent, always with a fraction or an exponent.
[[gnu::always_inline]] inline char* write_decimal(char* out, std::uint64_t significand,
                                                  int exponent) noexcept {
    // 1233 / 4096 is just below log10(2).
    unsigned length = (64 - leading_zeros(significand)) * 1233 >> 12U;
    length += significand >= powers_of_ten[length] ? 1U : 0U;
    const Digits digits(significand * powers_of_ten[17 - length]);
    const unsigned count = digits.count();
    const int whole = exponent + static_cast<int>(length);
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
    return write_integer(out + 1, sdk::direct::Integer::of(whole - 1));
}

/// The shortest digits that read back as the same float or double. Null for NaN and infinity.
template <class Real>
[[gnu::always_inline]] inline char* write_real(char* out, Real value) noexcept {
    if (!std::isfinite(value)) [[unlikely]] {
        return nullptr;
    }
    *out = '-';
    out += std::signbit(value) ? 1 : 0;
    if (value == 0) {
        store_word(out, load_word<std::uint32_t>("0.0"));
        return out + 3;
    }
    namespace policy = jkj::dragonbox::policy;
    const auto decimal =
        jkj::dragonbox::to_decimal(value, policy::sign::ignore, policy::trailing_zero::ignore);
    return write_decimal(out, decimal.significand, decimal.exponent);
}

} // namespace jsonplug::native
