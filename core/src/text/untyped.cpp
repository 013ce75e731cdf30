#include "text/untyped.hpp"

#include <jsonplug/codec/numbers.hpp>

#include <limits>
#include <optional>

namespace jsonplug::detail {
namespace {

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) noexcept {
    return std::ranges::find(words, text) != words.end();
}

std::string_view without_sign(std::string_view text) noexcept {
    return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

std::string_view take_digits(std::string_view& text) noexcept {
    const std::string_view digits =
        std::string_view(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits;
}

bool has_leading_zero(std::string_view text) noexcept {
    text = without_sign(text);
    return text.starts_with('0') && take_digits(text).size() > 1 && text.empty();
}

std::optional<Item> hexadecimal_or_octal(std::string_view text) {
    if (text.size() <= 2 || (!text.starts_with("0x") && !text.starts_with("0o"))) {
        return std::nullopt;
    }
    std::uint64_t number = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(&text[2], last, number, text[1] == 'x' ? 16 : 8);
    if (end != last) {
        return std::nullopt;
    }
    return error == std::errc{} ? Item::integer(number)
                                : Item::fault("a hexadecimal or octal number has at most 64 bits");
}

/// Spells such as +1, .5 and 2. as JSON does.
std::optional<Item> decimal_number(std::string_view text, std::string& digits) {
    std::string_view rest = without_sign(text);
    std::string_view whole = take_digits(rest);
    const bool has_point = rest.starts_with('.');
    rest.remove_prefix(has_point ? 1 : 0);
    const std::string_view fraction = take_digits(rest);
    if (whole.empty() && fraction.empty()) {
        return std::nullopt;
    }
    whole.remove_prefix(std::min(whole.find_first_not_of('0'), whole.size()));
    digits.assign(text.starts_with('-') ? 1 : 0, '-').append(whole.empty() ? "0" : whole);
    if (has_point) {
        digits.append(".").append(fraction.empty() ? "0" : fraction);
    }
    return is_number(digits.append(rest)) ? std::optional(Item::spelt_number(digits))
                                          : std::nullopt;
}

} // namespace

bool may_be_typed(std::string_view text) noexcept {
    const char first = text.empty() ? ' ' : text[0];
    return is_digit(first) || first == '+' || first == '-' || first == '.' ||
           (text.size() <= 5 &&
            std::string_view("tTfFyYnNoO").find(first) != std::string_view::npos);
}

Item usual_item(std::string_view text, std::string& digits) {
    using Real = std::numeric_limits<double>;
    if (is_number(text)) {
        return Item::spelt_number(text);
    }
    if (is_among(text, {"true", "false", "True", "False", "TRUE", "FALSE"})) {
        return Item::boolean(text.size() == 4);
    }
    if (is_among(without_sign(text), {".inf", ".Inf", ".INF"})) {
        return Item::double_real(text[0] == '-' ? -Real::infinity() : Real::infinity());
    }
    if (is_among(text, {".nan", ".NaN", ".NAN"})) {
        return Item::double_real(Real::quiet_NaN());
    }
    if (const std::optional<Item> number = hexadecimal_or_octal(text)) {
        return *number;
    }
    return has_leading_zero(text) ? Item::string(text)
                                  : decimal_number(text, digits).value_or(Item::string(text));
}

Item as_boolean(std::string_view text, std::string& digits) {
    const bool is_yes = is_among(text, {"yes", "Yes", "YES", "on", "On", "ON"});
    return is_yes || is_among(text, {"no", "No", "NO", "off", "Off", "OFF"})
               ? Item::boolean(is_yes)
               : usual_item(text, digits);
}

Item as_number(std::string_view text, std::string& digits) {
    if (!has_leading_zero(text)) {
        return usual_item(text, digits);
    }
    const Item number = decimal_number(text, digits).value_or(Item::string(text));
    return without_sign(digits).size() == 1 || digits.find_first_of("89") != std::string::npos
               ? number
               : Item::fault("a number with a leading zero is octal to some readers and decimal "
                             "to others; write 0o for octal, or leave out the zero");
}

} // namespace jsonplug::detail
