#include "text/numbers.hpp"

#include <fast_float/fast_float.h>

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

Number Number::of(const Item& item) noexcept {
    if (item.is_real()) {
        return {.form = Form::real, .real = item.real};
    }
    if (item.kind != JSONPLUG_ITEM_INTEGER) {
        return classify_number(item.view());
    }
    if (!item.is_negative() || item.number == 0) {
        return {.bits = item.number};
    }
    return item.number <= std::uint64_t{1} << 63U
               ? Number{Form::negative, item.bits()}
               : Number{.form = Form::big, .real = -static_cast<double>(item.number)};
}

std::optional<Integer> Number::as_integer() const noexcept {
    if (form == Form::natural || form == Form::negative) {
        return form == Form::natural ? Integer{bits} : Integer{0 - bits, true};
    }
    if (form == Form::real && !text.empty()) {
        const ExactNumber digits(text);
        char whole[longest_number] = {digits.is_negative() ? '-' : '0'};
        if (!digits.is_whole() || digits.point() >= std::ssize(whole)) {
            return std::nullopt;
        }
        const auto size = static_cast<std::size_t>(digits.point());
        for (std::size_t i = 0; i < size; ++i) {
            whole[1 + i] = digits[i];
        }
        return classify_number({whole, 1 + size}).as_integer();
    }
    const double value = to_double();
    return is_exactly_whole(value) ? std::optional(Integer::of(static_cast<std::int64_t>(value)))
                                   : std::nullopt;
}

double Number::to_double() const noexcept {
    if (form == Form::natural) {
        return text.starts_with('-') ? -0.0 : static_cast<double>(bits);
    }
    if (form == Form::negative) {
        return static_cast<double>(static_cast<std::int64_t>(bits));
    }
    return text.empty() ? real : parse_real<double>(text);
}

NumberScan scan_number(std::string_view text) noexcept {
    bool complete = false;
    const std::size_t end = jsonplug_scan_number(text.data(), text.size(), &complete);
    // Only a leading zero can be followed by a digit.
    return {end, complete && (end == text.size() || !is_digit(text[end]))};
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
        overflowed |=
            !extensions::multiply_add<std::uint64_t>(magnitude, 10, static_cast<unsigned>(c - '0'));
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

} // namespace jsonplug::detail
