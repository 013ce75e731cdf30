#pragma once

#include "console.hpp"

#include <jsonplug/serializer.hpp>

namespace jsonplug::cli {

/// A whole file, or one line of JSON Lines.
struct Document {
    std::string_view text;
    const std::string& file;
    Position start;
    bool is_line;
    /// It is one element of the list that is the whole file.
    bool is_element = false;
};

/// Takes one document, and answers whether to go on.
using Visit = std::function<bool(const Document&)>;

/// In every case, a name that ends in .jsonl or .ndjson means JSON Lines.
enum class Split {
    no,
    lines,
    /// JSON Lines if the first line is a whole document and more follows.
    by_content,
    /// Likewise, and a large list comes element by element.
    by_content_or_elements,
};

/// Visits the documents of a file, or of standard input for "-", until `visit` answers false.
/// What cannot be read is reported, and shows in the status.
Status for_each_document(const std::string& file, Split split, const Config& config,
                         const Visit& visit);

/// The documents of one file, for a tool that goes through them more than once.
struct KeptFile {
    /// What cannot be read is reported, and shows in `status`.
    KeptFile(const std::string& file, Split split, const Config& config);

    Document operator[](std::size_t index) const {
        return {texts[index], name, starts[index], has_lines};
    }

    std::string name;
    std::vector<std::string> texts;
    std::vector<Position> starts;
    bool has_lines = false;
    Status status;
};

/// Core's own parser, with the config's limits and read options.
std::shared_ptr<const JsonObjectSerializer> load_builtin(const Config& config);

/// For a file's extension, which counts in any case.
std::string lower_case(std::string text);

/// What messages call a file, or "-".
std::string name_of_input(const std::string& file);

/// Reports an error in a document at its place in the file, with a caret under the line.
Status report(const Error& error, const Document& document);

} // namespace jsonplug::cli
