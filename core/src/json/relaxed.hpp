#pragma once

#include <jsonplug/options.hpp>

#include <string>

namespace jsonplug::detail {

/// Overwrites the comments and trailing commas that the options allow with spaces, so that every
/// parser can read the text and no position moves. All else is left for the parser to judge.
void blank_relaxed_syntax(std::string& text, const ReadOptions& options);

} // namespace jsonplug::detail
