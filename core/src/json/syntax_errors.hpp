#pragma once

#include "text/fault.hpp"
#include "json/strings.hpp"

#include <cstdint>
#include <string_view>

// Words syntax errors. Where the text is a known near miss, the message names it.
namespace jsonplug::detail {

/// What the grammar allows next. It is also the state of the reference parser.
enum class Expected : std::uint8_t {
    value,
    first_element,
    next_element,
    comma_or_bracket,
    first_key,
    next_key,
    colon,
    comma_or_brace,
    end_of_input,
};

constexpr bool expects_value(Expected expected) noexcept {
    return expected == Expected::value || expected == Expected::first_element ||
           expected == Expected::next_element;
}

[[gnu::cold]] Fault unexpected_text(std::string_view text, std::size_t at, Expected expected);
[[gnu::cold]] Fault bad_number(std::string_view text, std::size_t start, std::size_t at);
[[gnu::cold]] Fault bad_string(std::string_view text, const StringScan& scan);

} // namespace jsonplug::detail
