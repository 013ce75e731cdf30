#pragma once

#include "format.hpp"

// libyaml's emitter is not used. It escapes every character past U+FFFF, and cannot write a piece
// of a document.
namespace jsonplug::yaml {

/// Whether a text may be written as indented lines after `|`.
bool fits_lines(std::string_view text) noexcept;

/// Appends YAML to a string. No function ends it with a line break.
class Printer {
public:
    /// Without `uses_lines`, a text of several lines is in quotes.
    Printer(std::string& out, bool uses_lines) noexcept : out_(out), uses_lines_(uses_lines) {}

    /// A value that starts here, in the column `indent`.
    void block(const Part& value, std::size_t indent);
    void block_member(const Item& name, const Part& value, std::size_t indent);
    /// A text that `fits_lines`.
    void lines(std::string_view text, std::size_t indent);

    /// On one line. `is_nested` says that it stands between brackets.
    void flow(const Part& value, bool is_nested);
    void flow_member(const Item& name, const Part& value);

private:
    void scalar(const Item& item, bool is_nested);
    bool key(const Item& key, bool is_nested);
    void new_line(std::size_t indent) { out_.append(1, '\n').append(indent, ' '); }

    std::string& out_;
    bool uses_lines_;
};

} // namespace jsonplug::yaml
