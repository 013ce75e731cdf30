#include "text/numbers.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace jsonplug::detail {
namespace {

// On overflow and underflow fast_float gives infinity and zero, with or without an error code.
template <class Real> Real parse_real(std::string_view text) noexcept {
    Real value = std::numeric_limits<Real>::infinity();
    fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

} // namespace

double Number::to_double() const noexcept {
    if (form == Form::natural) {
        return static_cast<double>(bits);
    }
    if (form == Form::negative) {
        return static_cast<double>(static_cast<std::int64_t>(bits));
    }
    return text.empty() ? real : parse_real<double>(text);
}

NumberScan scan_number(std::string_view text) noexcept {
    std::size_t at = 0;
    const auto take = [&](char one, char other) {
        const bool found = at < text.size() && (text[at] == one || text[at] == other);
        at += found ? 1 : 0;
        return found;
    };
    const auto take_digits = [&] {
        const std::size_t start = at;
        while (at < text.size() && is_digit(text[at])) {
            ++at;
        }
        return at > start;
    };
    take('-', '-');
    if (take('0', '0') ? at < text.size() && is_digit(text[at]) : !take_digits()) {
        return {at, false};
    }
    if (take('.', '.') && !take_digits()) {
        return {at, false};
    }
    if (take('e', 'E')) {
        take('+', '-');
        const bool valid = take_digits();
        return {at, valid};
    }
    return {at, true};
}

bool is_number(std::string_view text) noexcept {
    const NumberScan scan = scan_number(text);
    return scan.valid && scan.end == text.size();
}

Number classify_number(std::string_view text) noexcept {
    const bool negative = text.starts_with('-');
    const std::string_view digits = text.substr(negative ? 1 : 0);
    std::uint64_t magnitude = 0;
    bool overflowed = false;
    for (const char c : digits) {
        if (!is_digit(c)) {
            return {.form = Number::Form::real, .text = text};
        }
        overflowed |= __builtin_mul_overflow(magnitude, 10U, &magnitude);
        overflowed |= __builtin_add_overflow(magnitude, static_cast<unsigned>(c - '0'), &magnitude);
    }
    if (overflowed || (negative && magnitude > std::uint64_t{1} << 63U)) {
        return {.form = Number::Form::big, .text = text};
    }
    if (negative && magnitude != 0) {
        return {.form = Number::Form::negative, .bits = 0 - magnitude, .text = text};
    }
    return {.form = Number::Form::natural, .bits = magnitude, .text = text};
}

float parse_float(std::string_view text) noexcept {
    return parse_real<float>(text);
}

bool may_round_twice(double value) noexcept {
    const double size = std::abs(value);
    if (size < std::numeric_limits<float>::min() || size > std::numeric_limits<float>::max()) {
        return size != 0;
    }
    // Midway between two floats, the 29 bits that a float lacks are a one and then zeros.
    constexpr std::uint64_t half_step = std::uint64_t{1} << 28U;
    return (std::bit_cast<std::uint64_t>(value) & (2 * half_step - 1)) == half_step;
}

double widen(float value) noexcept {
    char text[longest_number];
    const char* end =
        std::to_chars(text, text + sizeof text, value, std::chars_format::scientific).ptr;
    const auto shortest = parse_real<double>({text, end});
    // A writer may spell a double in several ways, so one that lies midway would not be safe.
    const auto rounds_back = [&](double towards) {
        return static_cast<float>(std::nextafter(shortest, towards)) == value;
    };
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return rounds_back(infinity) && rounds_back(-infinity) ? shortest : static_cast<double>(value);
}

char* format_real(double value, char* buffer) noexcept {
    char* end = std::to_chars(buffer, buffer + longest_number, value).ptr;
    if (std::none_of(buffer, end, [](char c) { return c == '.' || c == 'e'; })) {
        *end++ = '.';
        *end++ = '0';
    }
    return end;
}

} // namespace jsonplug::detail
