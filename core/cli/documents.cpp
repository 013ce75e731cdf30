#include "documents.hpp"

#include "spanning_documents.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <iostream>
#include <sstream>
#include <utility>

namespace jsonplug::cli {
namespace {

using Visit = std::function<bool(const Document&)>;

/// Takes every text for null. A RecordReader over it only finds the lines, and leaves the tools to
/// choose who reads them, and how.
class LineFinder final : public JsonObjectSerializer {
public:
    explicit LineFinder(const Config& config)
        : JsonObjectSerializer("lines", config.limits, config.read) {}

private:
    Outcome parse_stream(std::istream&, EventSink& sink) const override {
        return sink.null() ? Outcome::done : Outcome::rejected;
    }
};

Status visit_lines(RecordReader& reader, const std::string& name, const Config& config,
                   const Visit& visit) {
    Status status = success;
    SpanningDocuments lines(config, name, visit);
    Value unused;
    while (const auto found = reader.next(type_of<Value>(), &unused)) {
        if (!(*found ? lines.take({reader.text(), name, reader.position(), true})
                     : lines.release())) {
            break;
        }
        if (!*found) {
            status = std::max(status, report(found->error().in_file(name)));
        }
    }
    lines.release();
    return std::max(status, lines.status());
}

bool has_lines_extension(std::string name) {
    for (char& c : name) {
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    return name.ends_with(".jsonl") || name.ends_with(".ndjson");
}

bool looks_like_lines(std::string_view text, const Config& config) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t end = text.find('\n', text.find_first_not_of(blanks));
    if (text.find_first_not_of(blanks, end) == std::string_view::npos) {
        return false;
    }
    const auto builtin = load(Config{.limits = config.limits, .read = config.read});
    // What follows a whole document may also be a comment.
    return builtin->try_deserialize<RawJson>(text.substr(0, end)) &&
           !builtin->try_deserialize<RawJson>(text);
}

/// For a file that is taken for JSON Lines and is something else.
void explain_line(const Document& line, std::size_t offset) {
    const std::string_view before = line.text.substr(0, offset);
    if (line.start.line == 1 && (before == "[" || before == "{")) {
        complain("note: this is read as JSON Lines, but it starts like one indented document");
    } else if (before.ends_with('\r')) {
        complain("note: a line of JSON Lines ends in LF or CRLF, not in CR alone");
    }
}

} // namespace

Status for_each_document(const std::string& file, Split split, const Config& config,
                         const Visit& visit) {
    const bool is_stdin = file == "-";
    const std::string name = is_stdin ? "<stdin>" : file;
    const std::filesystem::path path = file;
    const LineFinder finder(config);
    std::string text;
    std::istringstream lines;
    std::optional<RecordReader> reader;
    try {
        if (split == Split::lines || has_lines_extension(file)) {
            reader = is_stdin ? RecordReader(finder, std::cin, Layout::lines)
                              : RecordReader(finder, path, Layout::lines);
        } else {
            text = is_stdin ? read_text(std::cin, config.limits) : read_text(path, config.limits);
        }
    } catch (const Error& error) {
        return report(error.in_file(name));
    }
    if (split == Split::by_content && looks_like_lines(text, config)) {
        lines.str(std::exchange(text, {}));
        reader.emplace(finder, lines, Layout::lines);
    }
    if (reader) {
        return visit_lines(*reader, name, config, visit);
    }
    visit({text, name, {0, 1, 1}, false});
    return success;
}

Status report(const Error& error, const Document& document) {
    const Position& start = document.start;
    if (error.line == 0) {
        return report(Error(error.code, error.reason, error.path,
                            document.is_line ? start : Position{}, document.file));
    }
    const Position place{start.offset + error.offset, start.line + error.line - 1,
                         error.line == 1 ? start.column + error.column - 1 : error.column};
    const Status status = report(Error(error.code, error.reason, error.path, place, document.file));
    if (error.code != ErrorCode::empty_input) {
        complain(excerpt(document.text, error.offset));
    }
    if (document.is_line) {
        explain_line(document, error.offset);
    }
    return status;
}

} // namespace jsonplug::cli
