#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/text.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>

#ifndef __cpp_lib_to_chars
#include <sstream>
#endif

// Which numbers a member takes, and how one is spelt.
namespace jsonplug::codec {

constexpr bool is_digit(char c) noexcept {
    return static_cast<unsigned char>(c - '0') < 10;
}

/// Whether the text is exactly one JSON number.
inline bool is_number(std::string_view text) noexcept {
    return jsonplug_is_number(text.data(), text.size());
}

/// By bytes, since the object may be an enum or another type of the same size.
template <class Scalar> Scalar load(const void* object) noexcept {
    Scalar value;
    std::memcpy(&value, object, sizeof value);
    return value;
}

template <class Scalar> void store(void* object, Scalar value) noexcept {
    std::memcpy(object, &value, sizeof value);
}

/// An integer of `size` bytes, without its sign extended.
inline std::uint64_t load_bits(std::size_t size, const void* object) noexcept {
    if (size == 8) {
        return load<std::uint64_t>(object);
    }
    if (size == 4) {
        return load<std::uint32_t>(object);
    }
    return size == 2 ? load<std::uint16_t>(object) : load<std::uint8_t>(object);
}

inline void store_bits(std::size_t size, void* object, std::uint64_t bits) noexcept {
    if (size == 8) {
        store(object, bits);
    } else if (size == 4) {
        store(object, static_cast<std::uint32_t>(bits));
    } else if (size == 2) {
        store(object, static_cast<std::uint16_t>(bits));
    } else {
        store(object, static_cast<std::uint8_t>(bits));
    }
}

/// A sign and a magnitude, which hold a value of any integer type.
struct Integer {
    std::uint64_t magnitude = 0;
    bool negative = false;

    static Integer of(std::int64_t value) noexcept {
        // Without a branch, as signs are seldom predictable.
        const auto sign = static_cast<std::uint64_t>(value >> 63);
        return {(static_cast<std::uint64_t>(value) ^ sign) - sign, sign != 0};
    }

    /// In two's complement.
    std::uint64_t bits() const noexcept { return negative ? 0 - magnitude : magnitude; }
};

/// Needs 21 bytes at `out`, and returns the end.
inline char* format_integer(Integer value, char* out) noexcept {
    *out = '-';
    out += value.negative && value.magnitude != 0 ? 1 : 0;
    return std::to_chars(out, out + 20, value.magnitude).ptr;
}

/// Whether a number with a fraction or an exponent may be read as an integer. From 2^53 on, digits
/// may have been lost.
inline bool is_exactly_whole(double value) noexcept {
    return std::abs(value) < 0x1p53 && std::trunc(value) == value;
}

/// Whether narrowing this double could give another float than its text would, or none.
inline bool may_round_twice(double value) noexcept {
    const double size = std::abs(value);
    if (size < 0x1p-126) {
        return std::fmod(size, 0x1p-149) == 0x1p-150;
    }
    // Midway between two floats, the 29 bits that a float lacks are a one and then zeros.
    constexpr std::uint64_t half_step = std::uint64_t{1} << 28U;
    return size >= 0x1.FFFFFFp127 ||
           std::bit_cast<std::uint64_t>(value) % (2 * half_step) == half_step;
}

/// For parsers that no longer have the number's text. False where that is needed.
inline bool store_narrowed(void* object, double value) noexcept {
    store(object, static_cast<float>(value));
    return !may_round_twice(value);
}

/// Longer than any number that `format_real` or std::to_chars writes.
inline constexpr std::size_t longest_number = 32;

/// Rounds a valid number. False if it is out of a double's range.
inline bool parse_double(std::string_view text, double& value) noexcept {
#ifdef __cpp_lib_to_chars
    return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc{};
#else
    // libc++ reads reals with from_chars only since version 20.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    return !(stream >> value).fail();
#endif
}

/// The double nearest to a finite one with at most 22 digits after the point.
inline double round_to(double value, int decimals) noexcept {
    double scale = 1;
    for (int left = decimals; left != 0; --left) {
        scale *= 10;
    }
    // Away from a tie, the product's own error cannot change its rounding.
    if (const double scaled = value * scale, whole = std::nearbyint(scaled);
        std::abs(scaled) < 0x1p40 && std::abs(scaled - whole) < 0.499) {
        return whole == 0 ? 0 : whole / scale;
    }
    if (std::abs(value) < 0x1p52) {
        char text[2 * longest_number];
        parse_double(
            {text,
             std::to_chars(text, std::end(text), value, std::chars_format::fixed, decimals).ptr},
            value);
    }
    return value == 0 ? 0 : value;
}

/// `widen` for a float of any size.
JSONPLUG_NOINLINE inline double widen_by_text(float value) noexcept {
    char text[longest_number];
    const char* end =
        std::to_chars(text, text + sizeof text, value, std::chars_format::scientific).ptr;
    double shortest = 0;
    parse_double({text, end}, shortest);
    // A writer may spell a double in several ways, so one that lies midway would not be safe.
    const auto rounds_back = [&](double towards) {
        return static_cast<float>(std::nextafter(shortest, towards)) == value;
    };
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return rounds_back(infinity) && rounds_back(-infinity) ? shortest : static_cast<double>(value);
}

/// The double that is written for a finite float: 0.1 for 0.1f, rather than 0.10000000149011612.
/// For sizes from 2^-16 to 2^23 it finds the shortest decimal without making text.
JSONPLUG_ALWAYS_INLINE inline double widen(float value) noexcept {
    static constexpr std::array<double, 13> powers_of_ten{1e0, 1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                                          1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    // Floats of this size lie 2^-fraction_bits apart.
    const unsigned fraction_bits = 150 - (std::bit_cast<std::uint32_t>(value) >> 23U & 0xFFU);
    if (fraction_bits - 1 >= 39) [[unlikely]] {
        return value == 0 ? value : widen_by_text(value);
    }
    // The scale makes that step 1 to 10. Both products are exact: 5^12 has 28 bits, and a float 24.
    const double scale = powers_of_ten[(fraction_bits * 1233 >> 12U) + 1];
    const double half_step =
        scale * std::bit_cast<double>(std::uint64_t{1022 - fraction_bits} << 52U);
    const double scaled = scale * value;
    const auto nearest_whole = [](double real) { return (real + 0x1.8p52) - 0x1.8p52; };
    // Within half a step there is at most one multiple of ten, and it has the fewest digits.
    const std::array candidates{nearest_whole(scaled), 10 * nearest_whole(0.1 * scaled)};
    return candidates[std::abs(candidates[1] - scaled) < half_step ? 1 : 0] / scale;
}

/// Writes the shortest digits that read back as a finite float or double, with a fraction or an
/// exponent, as `native` does. Sizes from 1e-5 up to 1e16 get no exponent.
template <class Real> char* format_real(Real value, char* out) noexcept {
    // At these sizes the library's fixed form has the shortest digits too.
    if (const Real size = std::abs(value); size > Real{1e-4F} && size < Real{1e7F}) {
        char* const last =
            std::to_chars(out, out + longest_number, value, std::chars_format::fixed).ptr;
        return static_cast<Real>(static_cast<std::int32_t>(value)) == value
                   ? std::copy_n(".0", 2, last)
                   : last;
    }

    char text[longest_number];
    char* const end =
        std::to_chars(text, text + sizeof text, value, std::chars_format::scientific).ptr;
    char* const e = std::find(text, end, 'e');
    int exponent = 0;
    std::from_chars(e + (e[1] == '+' ? 2 : 1), end, exponent);
    if (exponent < -5 || exponent > 15) {
        return format_integer(Integer::of(exponent), std::copy(text, e + 1, out));
    }
    char* digits = text;
    if (*digits == '-') {
        *out++ = *digits++;
    }
    char* const last = std::remove(digits, e, '.');
    if (exponent < 0) {
        return std::copy(digits, last, std::copy_n("0.0000", 1 - exponent, out));
    }
    char* const point = digits + exponent + 1;
    std::fill(last, (std::max)(last, point + 1), '0');
    out = std::copy(digits, point, out);
    *out = '.';
    return std::copy(point, (std::max)(last, point + 1), out + 1);
}

} // namespace jsonplug::codec
