#pragma once

#include <jsonplug/options.hpp>

#include <string>

namespace jsonplug::detail {

/// Overwrites the comments and trailing commas that the options allow with spaces, so that every
/// parser can read the text and no position moves. All else is left for the parser to judge.
void blank_relaxed_syntax(std::string& text, const ReadOptions& options);

/// A copy of JSON text with U+FFFD for its invalid UTF-8 and its escapes of lone surrogates.
void repair_text(std::string_view text, std::string& repaired);

/// Where an offset in that copy lies in the text itself.
std::size_t offset_before_repair(std::string_view text, std::size_t offset) noexcept;

} // namespace jsonplug::detail
