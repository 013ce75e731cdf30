#pragma once

#include "text/fault.hpp"
#include "json/strings.hpp"

#include <cstdint>
#include <string_view>

// Words syntax errors. Where the text is a known near miss, the message names it.
namespace jsonplug::detail {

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

[[gnu::cold]] Fault unexpected_text(std::string_view text, std::size_t at, Expected expected);
[[gnu::cold]] Fault bad_number(std::string_view text, std::size_t start, std::size_t at);
[[gnu::cold]] Fault bad_string(std::string_view text, const StringScan& scan);

} // namespace jsonplug::detail
