#pragma once

#include "json/syntax_errors.hpp"

#include <jsonplug/error.hpp>
#include <jsonplug/options.hpp>

#include <string_view>

// The parser sees one record, and takes it for all the input. These put its errors right. An
// error's place is in the text that comes with it.
namespace jsonplug::detail {

bool starts_like_value(std::string_view text) noexcept;

/// What is wrong with the start of `rest`, a piece that may end inside a comment.
Mistake unexpected_start(std::string_view rest, Expected expected, const ReadOptions& options);

/// A comment that is not allowed is called that, although the record may end inside it.
Error naming_comment(const Error& error, std::string_view text, const ReadOptions& options);

/// For a line of JSON Lines.
Error as_in_line(const Error& error, std::string_view line, const ReadOptions& options);

/// For an element of an array.
Error as_in_array(const Error& error, std::string_view element, const ReadOptions& options);

} // namespace jsonplug::detail
