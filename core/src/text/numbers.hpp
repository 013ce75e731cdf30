#pragma once

#include <jsonplug/common/numbers.hpp>
#include <jsonplug/common/shape_source.hpp>

#include <cstddef>
#include <cstdint>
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

    static Number of(std::int64_t value) noexcept {
        return {value < 0 ? Form::negative : Form::natural, static_cast<std::uint64_t>(value)};
    }

    bool is_integer() const noexcept { return form != Form::real; }
    /// Correctly rounded, and infinite on overflow.
    double to_double() const noexcept;

    Scalar scalar() const noexcept {
        return form == Form::natural || form == Form::negative
                   ? Scalar::of_integer(form == Form::negative, bits)
                   : Scalar::of_real(to_double());
    }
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

float parse_float(std::string_view text) noexcept;

} // namespace jsonplug::detail
