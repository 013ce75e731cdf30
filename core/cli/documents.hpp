#pragma once

#include "console.hpp"
#include "input_formats.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/serializer.hpp>

namespace jsonplug::cli {

/// A whole file, one line of JSON Lines, one record of a log, or one element of a large array.
struct Document {
    /// Always JSON.
    std::string_view text;
    const std::string& file;
    Position start;
    bool is_line;
    /// Its index in the array that is the whole file.
    std::optional<std::size_t> element{};
    /// What a format other than JSON has read.
    const jsonplug::Document* original = nullptr;
};

/// Takes one document, and returns whether to go on.
using Visit = std::function<bool(const Document&)>;

/// How a tool takes its files.
struct Reading {
    /// The format, or empty for that of the extension.
    std::string from{};
    /// JSON Lines. A name that ends in .jsonl or .ndjson says so too.
    bool lines = false;
    /// JSON Lines also if the first line is a whole document and more follows.
    bool finds_lines = true;
    /// A large array comes element by element.
    bool splits_arrays = false;
    /// Without it, a document of another format has only its `original`.
    bool needs_text = true;
};

/// Visits the documents of a file, or of standard input for "-", until `visit` returns false.
/// What cannot be read is reported, and shows in the status.
Status for_each_document(const std::string& file, const Reading& reading, const Config& config,
                         const Visit& visit);

/// The documents of one file, for a tool that goes through them more than once.
struct KeptFile {
    /// What cannot be read is reported, and shows in `status`.
    KeptFile(const std::string& file, const Reading& reading, const Config& config);

    Document operator[](std::size_t index) const {
        return {texts[index], name, starts[index], has_lines};
    }

    std::string name;
    std::vector<std::string> texts;
    std::vector<Position> starts;
    bool has_lines = false;
    Status status;
};

/// What messages call a file, or "-".
std::string name_of_input(const std::string& file);

/// Reports an error in a document at its place in the file, with a caret under the line.
Status report(const Error& error, const Document& document);

} // namespace jsonplug::cli
