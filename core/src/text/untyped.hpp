#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/item.hpp>

#include <string>

// What an untyped scalar means. An item that these return may refer to `digits`.
namespace jsonplug::detail {

/// False for a text that no type takes for a boolean or a number. It only looks at the start.
bool may_be_typed(std::string_view text) noexcept;

/// By the core schema of YAML 1.2, except that digits with a leading zero stay a text.
Item usual_item(std::string_view text, std::string& digits);
/// It also takes yes, no, on and off.
Item as_boolean(std::string_view text, std::string& digits);
/// It also takes a leading zero, but gives a fault where octal and decimal differ.
Item as_number(std::string_view text, std::string& digits);

} // namespace jsonplug::detail
