#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/exact_number.hpp>
#include <jsonplug/codec/item.hpp>
#include <jsonplug/codec/numbers.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace jsonplug::detail {

/// A JSON number on its way to a member.
struct Number {
    enum class Form : std::uint8_t {
        natural,
        negative,
        /// An integer past 64 bits.
        big,
        /// With a fraction or an exponent.
        real,
    };

    Form form = Form::natural;
    /// Of a natural or, in two's complement, a negative integer.
    std::uint64_t bits = 0;
    /// Of a real that came without text.
    double real = 0;
    /// Empty unless the parser sent it.
    std::string_view text{};

    /// For an item that is a number, or a text that spells one.
    static Number of(const Item& item) noexcept;

    bool is_integer() const noexcept { return form != Form::real; }
    /// Correctly rounded, and infinite on overflow.
    double to_double() const noexcept;

    /// As an integer member takes it: 12.0 becomes 12. The text decides, if there is one.
    std::optional<Integer> as_integer() const noexcept;
};

struct NumberScan {
    /// Past the number, or at the character that breaks it.
    std::size_t end;
    bool valid;
};

/// Checks the grammar of the number that `text` starts with.
NumberScan scan_number(std::string_view text) noexcept;

/// `text` should be a number; anything else gives some real.
Number classify_number(std::string_view text) noexcept;
/// Whether the text is one JSON number without a fraction or an exponent, however long.
inline bool is_integer_text(std::string_view text) noexcept {
    return is_number(text) && classify_number(text).is_integer();
}

/// Whether a double would not do for it in a Value or a Document.
inline bool is_long_real(const Number& number) noexcept {
    return !number.is_integer() && !number.text.empty() &&
           ExactNumber(number.text).exceeds_double();
}

float parse_float(std::string_view text) noexcept;

} // namespace jsonplug::detail
