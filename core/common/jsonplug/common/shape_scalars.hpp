#pragma once

#include <jsonplug/common/bounds.hpp>
#include <jsonplug/common/shape_source.hpp>

#include <cmath>

// Whether a scalar or a map's key would be read into a type, without reading it.
namespace jsonplug::detail {

inline bool has_feature(const jsonplug_type& type, std::uint32_t features) noexcept {
    return (type.features & features) != 0;
}

inline bool is_admitted(const jsonplug_type& type, std::string_view text) noexcept {
    return (type.hints & JSONPLUG_HINT_SELECTIVE) == 0 ||
           jsonplug_extras(&type)->admits(&type, text.data(), text.size());
}

/// A binary format's bytes are read only as bytes, and never as their base64.
inline bool takes_bytes(const jsonplug_type& type) noexcept {
    return (type.hints & JSONPLUG_HINT_HAS_FORM) != 0 &&
           jsonplug_extras(&type)->form->meaning == JSONPLUG_FORM_BYTES;
}

/// For a type with JSONPLUG_FEATURE_CONSTANT, and a value of its kind.
inline bool equals_constant(const jsonplug_type& type, const Scalar& value) noexcept {
    const jsonplug_constant& constant = *jsonplug_extras(&type)->constant;
    if (type.kind == JSONPLUG_KIND_TEXT) {
        return value.text == std::string_view(constant.text.data, constant.text.size);
    }
    if (type.kind == JSONPLUG_KIND_BOOL) {
        return value.truth == (constant.number.natural != 0);
    }
    const Scalar integer = value.as_integer();
    const bool is_negative = is_signed_integer(type) && constant.number.integer < 0;
    return integer.is_integer && integer.is_negative == is_negative &&
           integer.bits == constant.number.natural;
}

/// For a valid number that no double holds: whether it is too near zero, rather than too large.
inline bool is_underflow(std::string_view text) noexcept {
    const std::string_view digits = text.substr(0, text.find_first_of("eE"));
    const std::string_view exponent = text.substr(digits.size());
    double power = 0;
    for (const char c : exponent) {
        power = is_digit(c) ? 10 * power + (c - '0') : power;
    }
    const auto point = static_cast<double>(std::min(digits.find('.'), digits.size()));
    const auto first_digit = static_cast<double>(digits.find_first_of("123456789"));
    return point - first_digit + (exponent.find('-') == exponent.npos ? power : -power) < 0;
}

/// The number that a valid text spells. Out of a double's range, it is zero or infinite.
inline Scalar number_of(std::string_view text) noexcept {
    const char* const end = text.data() + text.size();
    const auto parses = [&](auto& value) {
        const auto [stop, error] = std::from_chars(text.data(), end, value);
        return stop == end && error == std::errc{};
    };
    if (std::int64_t integer = 0; parses(integer)) {
        return Scalar::of_integer(integer < 0, static_cast<std::uint64_t>(integer));
    }
    if (std::uint64_t natural = 0; parses(natural)) {
        return Scalar::of_integer(false, natural);
    }
    double real = 0;
    return Scalar::of_real(parse_double(text, real) || is_underflow(text) ? real : HUGE_VAL);
}

inline bool integer_fits(const jsonplug_type& type, const Scalar& number) noexcept {
    const Scalar integer = number.as_integer();
    if (!integer.is_integer ||
        (integer.is_negative ? static_cast<std::int64_t>(integer.bits) < lowest(type)
                             : integer.bits > highest(type))) {
        return false;
    }
    std::uint64_t stored = 0;
    store_bits(type.size, &stored, integer.bits);
    return !has_feature(type, JSONPLUG_FEATURE_BOUNDED) || is_within_bounds(type, &stored);
}

inline bool real_fits(const jsonplug_type& type, const Scalar& number) noexcept {
    const double value = !number.is_integer   ? number.real
                         : number.is_negative ? static_cast<double>(std::int64_t(number.bits))
                                              : static_cast<double>(number.bits);
    const auto fits = [&](auto stored) {
        return std::isfinite(stored) &&
               (!has_feature(type, JSONPLUG_FEATURE_BOUNDED) || allows_real(type, stored));
    };
    if (type.size == sizeof(double)) {
        return fits(value);
    }
    // Midway between two floats only the digits decide, so either neighbour will do.
    return fits(static_cast<float>(value)) ||
           (may_round_twice(value) && (fits(static_cast<float>(std::nextafter(value, HUGE_VAL))) ||
                                       fits(static_cast<float>(std::nextafter(value, -HUGE_VAL)))));
}

/// For a bool, an integer, a real or a text.
inline bool scalar_fits(const jsonplug_type& type, Scalar value) noexcept {
    if (has_feature(type, JSONPLUG_FEATURE_QUOTED) && value.kind == ValueKind::string &&
        !value.is_bytes && is_number(value.text)) {
        value = number_of(value.text);
    }
    const ValueKind kind = type.kind == JSONPLUG_KIND_BOOL   ? ValueKind::boolean
                           : type.kind == JSONPLUG_KIND_TEXT ? ValueKind::string
                                                             : ValueKind::number;
    if (value.kind != kind || (value.is_bytes && !takes_bytes(type))) {
        return false;
    }
    if (has_feature(type, JSONPLUG_FEATURE_CONSTANT)) {
        return equals_constant(type, value);
    }
    if (kind == ValueKind::string) {
        return is_admitted(type, value.text) &&
               (!has_feature(type, JSONPLUG_FEATURE_BOUNDED) || allows_text_size(type, value.text));
    }
    return kind == ValueKind::boolean ||
           (type.kind == JSONPLUG_KIND_REAL ? real_fits(type, value) : integer_fits(type, value));
}

inline bool key_fits(const jsonplug_type& type, std::string_view key) noexcept {
    if (type.kind == JSONPLUG_KIND_PROXY) {
        const jsonplug_type* stand_in = type.as.proxy.stand_in;
        return stand_in == nullptr || (key_fits(*stand_in, key) && is_admitted(type, key));
    }
    if (type.kind == JSONPLUG_KIND_INTEGER) {
        return is_number(key) && number_of(key).is_integer && integer_fits(type, number_of(key));
    }
    return type.kind != JSONPLUG_KIND_TEXT || is_admitted(type, key);
}

} // namespace jsonplug::detail
