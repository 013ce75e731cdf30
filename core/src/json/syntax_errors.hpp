#pragma once

#include "text/codec.hpp"
#include "text/mistake.hpp"

#include <jsonplug/codec/call.hpp>

namespace jsonplug::detail {

/// What the grammar allows next.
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

Mistake unexpected_text(std::string_view text, std::size_t at, Expected expected);

/// Words the fault at this offset of JSON text. Where that is a known near miss, it names it.
Mistake syntax_error(std::string_view text, std::size_t at, Flaw flaw);

} // namespace jsonplug::detail
