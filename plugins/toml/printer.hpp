#pragma once

#include "format.hpp"

// The formatter of toml++ is not used, since it sorts keys.
namespace jsonplug::toml_format {

/// Appends a key to a dotted one, which may be empty.
std::string with_key(std::string dotted_key, std::string_view key);

/// Appends a value as it stands after its key, on one line.
void print_inline(const Part& value, std::string& out);

/// Whether a value is written under headers of its own.
bool has_headers(const Part& value) noexcept;

/// Appends a table with its header, after an empty line. `name` is its dotted key from the root.
void print_table(const Part& table, const std::string& name, bool is_element, std::string& out);
/// The same for any value that `has_headers`.
void print_sections(const Part& value, const std::string& name, std::string& out);

} // namespace jsonplug::toml_format
