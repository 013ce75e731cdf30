#pragma once

#include "console.hpp"

namespace jsonplug::cli {

/// A whole file, or one line of JSON Lines.
struct Document {
    std::string_view text;
    const std::string& file;
    Position start;
    bool is_line;
};

/// In every case, a name that ends in .jsonl or .ndjson means JSON Lines.
enum class Split {
    no,
    lines,
    /// JSON Lines if the first line is a whole document and more follows.
    by_content,
};

/// Visits the documents of a file, or of standard input for "-", until `visit` answers false.
/// What cannot be read is reported, and shows in the status.
Status for_each_document(const std::string& file, Split split, const Config& config,
                         const std::function<bool(const Document&)>& visit);

/// Reports an error in a document at its place in the file, with a caret under the line.
Status report(const Error& error, const Document& document);

} // namespace jsonplug::cli
