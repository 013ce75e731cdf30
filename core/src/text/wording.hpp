#pragma once

#include "text/codec.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Pieces of error messages.
namespace jsonplug::detail {

/// Text that is safe to print: control characters and invalid bytes become escapes.
std::string visible(std::string_view text);

/// Visible, and cut short if it is long.
std::string shortened(std::string_view text);
std::string in_quotes(std::string_view text);

/// A document's values go by their kind and length, since errors end up in logs: "a string of 7
/// characters", "a number of 16 digits". A number of up to three digits is shown.
std::string described_text(std::string_view text, std::string_view kind = "a string");
std::string described_number(std::string_view text);

/// "a", "a or b", "a, b or c".
std::string one_of(std::span<const std::string> items);
std::string one_of_quoted(std::span<const std::string_view> names);

/// How many bytes must be added, dropped or changed to make one text of the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// `; did you mean "name"?` for a known name that is close to `word`, else nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

std::string lower_case(std::string_view text);

/// Adds one step to a JSON Pointer.
void append_to_pointer(std::string& pointer, std::string_view key);
std::string pointer_to(std::span<const std::string> keys);

/// The reason for an error about a foreign value with this name.
std::string found_foreign(std::string_view name);

} // namespace jsonplug::detail
