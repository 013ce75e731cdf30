#include "mapping/rounding.hpp"

#include "sql_text.hpp"

#include <algorithm>
#include <limits>

namespace jsonplug::search::detail {

namespace {

template <class Real> Real parsed(std::string_view text) {
    Real value = 0;
    parse_number(text, value);
    return value;
}

std::string significant_digits(std::string_view number) {
    std::string digits(number.substr(0, number.find_first_of("eE")));
    std::erase_if(digits, [](char c) { return c == '-' || c == '.'; });
    digits.erase(digits.find_last_not_of('0') + 1);
    return digits.erase(0, digits.find_first_not_of('0'));
}

[[noreturn]] void refuse_rounding(std::string_view cause) {
    refuse(concat(cause, ", and would give back another number: map the member with "
                         "accept_rounding(), or keep it as an integer"));
}

} // namespace

void check_float(double value, Tolerance tolerance, Decimals decimals) {
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        refuse("the number is too large for a float");
    }
    const auto stored = static_cast<float>(value);
    std::string text = digits_of(stored, std::chars_format::fixed, 6);
    if (decimals == Decimals::up_to_eight && parsed<float>(text) != stored) {
        text = digits_of(stored, std::chars_format::fixed, 8);
    }
    // `set` may give a float member a double, such as 0.1, that stands for its nearest float.
    const bool is_kept = tolerance.is_float
                             ? parsed<float>(text) == stored &&
                                   (stored == value || parsed<double>(digits_of(stored)) == value)
                             : parsed<double>(text) == value;
    if (!is_kept && !tolerance.accepts_rounding) {
        refuse_rounding("the server keeps a float of 32 bits here, prints few of its decimals");
    }
}

double kept_in_json(std::string_view number, Tolerance tolerance) {
    // Past this the server's 32-byte number buffer cuts the document short.
    constexpr double largest = 1e23;
    constexpr std::size_t digits_of_a_double = 17;
    double value = 0;
    if (!parse_number(number, value) || std::abs(value) >= largest) {
        refuse("a JSON attribute cannot give back a number of this size");
    }
    const std::string text = digits_of(value, std::chars_format::fixed, 6);
    const auto kept = parsed<double>(text);
    const std::string digits = significant_digits(number);
    const bool has_all_digits =
        digits.size() <= digits_of_a_double || digits == significant_digits(text);
    if ((kept != value || !has_all_digits) && !tolerance.accepts_rounding) {
        refuse_rounding("a JSON attribute prints a double with six decimals");
    }
    return kept;
}

} // namespace jsonplug::search::detail
