#pragma once

#include <jsonplug/value.hpp>

#include <string>
#include <string_view>
#include <vector>

// Puts text from outside into C++ source so that it stays text.
namespace jsonplug::generator {

inline constexpr std::size_t line_width = 100;

/// An expression that converts to a string_view with these bytes.
std::string string_literal(std::string_view text);
/// For a string, a boolean or a number.
std::string literal(const Value& scalar);
/// Lines that start with `lead`, such as "/// ". Nothing for an empty text.
std::string comment(std::string_view lead, std::string_view text);
/// Without line breaks or anything else that a terminal would act on.
std::string on_one_line(std::string_view text);
/// The items between `open` and `close`: on one line if they fit, and otherwise one a line.
std::string wrapped_list(const std::string& open, const std::vector<std::string>& items,
                         std::string_view close);

} // namespace jsonplug::generator
