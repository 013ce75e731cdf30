#pragma once

#include <jsonplug/abi/type.h>
#include <jsonplug/common/text.h>

#include <algorithm>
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
namespace jsonplug::detail {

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

inline std::uint64_t load_unsigned(const jsonplug_type& type, const void* object) noexcept {
    return load_bits(type.size, object);
}

inline std::int64_t load_signed(const jsonplug_type& type, const void* object) noexcept {
    const std::size_t unused_bits = 64 - 8 * type.size;
    return static_cast<std::int64_t>(load_unsigned(type, object) << unused_bits) >> unused_bits;
}

inline bool is_signed_integer(const jsonplug_type& type) noexcept {
    return (type.features & JSONPLUG_FEATURE_SIGNED) != 0;
}

/// The range of an integer type, whatever its bounds.
inline std::uint64_t highest(const jsonplug_type& type) noexcept {
    return UINT64_MAX >> (64 - 8 * type.size + (is_signed_integer(type) ? 1 : 0));
}

inline std::int64_t lowest(const jsonplug_type& type) noexcept {
    return is_signed_integer(type) ? -static_cast<std::int64_t>(highest(type)) - 1 : 0;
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

/// The double that is written for a float: 0.1 for 0.1f, rather than 0.10000000149011612.
inline double widen(float value) noexcept {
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

/// Writes the shortest text that reads back as `value` and has a fraction or an exponent.
inline char* format_real(double value, char* buffer) noexcept {
    char* end = std::to_chars(buffer, buffer + longest_number, value).ptr;
    if (std::none_of(buffer, end, [](char c) { return c == '.' || c == 'e'; })) {
        *end++ = '.';
        *end++ = '0';
    }
    return end;
}

} // namespace jsonplug::detail
