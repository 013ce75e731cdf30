#include "documents.hpp"

#include "feed.hpp"
#include "spanning_documents.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/platform/paths.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

namespace jsonplug::cli {
namespace {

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

Status visit_elements(RecordReader& reader, const std::string& name, const Visit& visit) {
    Value unused;
    std::size_t count = 0;
    while (const auto found = reader.next(type_of<Value>(), &unused)) {
        if (!*found) {
            return report(found->error().in_file(name));
        }
        if (!visit({reader.text(), name, reader.position(), false, count++})) {
            break;
        }
    }
    if (count == 0) {
        visit({"[]", name, {0, 1, 1}, false});
    }
    return success;
}

bool looks_like_lines(std::string_view text, const Config& config) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t end = text.find('\n', text.find_first_not_of(blanks));
    if (text.find_first_not_of(blanks, end) == std::string_view::npos) {
        return false;
    }
    const auto builtin = load_builtin(config);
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

/// How a long input can be read piece by piece, if its start shows that.
std::optional<Layout> layout_of(std::string_view start, const Reading& reading,
                                const Config& config) {
    if (looks_like_lines(start, config)) {
        return reading.finds_lines ? std::optional(Layout::lines) : std::nullopt;
    }
    const std::size_t first = start.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    const bool is_list = first != std::string_view::npos && start[first] == '[';
    return is_list && reading.splits_arrays ? std::optional(Layout::array) : std::nullopt;
}

/// A file, or standard input for "-". Throws Error.
struct OpenInput {
    OpenInput(const std::filesystem::path& path, const Config& config, Progress& progress)
        : feed(path == "-" ? std::cin : file, progress) {
        if (std::error_code ignored; path != "-" && !is_directory(path, ignored)) {
            file.open(path, std::ios::binary);
        }
        if (path != "-" && !file.is_open()) {
            // For its error, which names the cause.
            static_cast<void>(read_text(path, config.limits));
            throw Error(ErrorCode::io, "cannot read the file");
        }
    }

    std::ifstream file;
    Feed feed;
    std::istream stream{&feed};
};

/// One input of JSON. Throws Error.
struct Source {
    Source(OpenInput& input, const std::filesystem::path& path, const Reading& reading,
           const Config& config, Progress& progress)
        : finder(config) {
        const bool has_lines =
            reading.lines || extension_of(path) == "jsonl" || extension_of(path) == "ndjson";
        if (const auto found =
                has_lines ? Layout::lines
                          : layout_of(input.feed.start_of_long_stream(), reading, config)) {
            layout = *found;
            records.emplace(finder, input.stream, layout);
            return;
        }
        progress.reach(0);
        std::error_code ignored;
        // A file tells its size, which spares the text from growing.
        text = path != "-" && is_regular_file(path, ignored)
                   ? read_text(path, config.limits)
                   : read_text(input.stream, config.limits);
        if (reading.finds_lines && looks_like_lines(text, config)) {
            lines.str(std::exchange(text, {}));
            records.emplace(finder, lines, layout);
        }
    }

    LineFinder finder;
    std::istringstream lines;
    /// Either the records, or the one document.
    std::optional<RecordReader> records;
    Layout layout = Layout::lines;
    std::string text;
};

/// One input in another format than JSON: a log or a dump, or a single document.
class OtherFormat {
public:
    OtherFormat(const JsonObjectSerializer& format, const Reading& reading, const Config& config,
                const Visit& visit)
        : format_(format), json_(reading.needs_text ? load_builtin(config) : nullptr),
          has_sequences_(find_format(format.name(), config).has_sequences), visit_(visit) {}

    Status visit_all(std::istream& stream, const std::string& name) {
        if (!has_sequences_) {
            take(format_.try_deserialize_into(stream, original_), name);
            return status_;
        }
        RecordReader reader(format_, stream, Layout::documents);
        std::size_t count = 0;
        while (const auto read = reader.next(type_of<jsonplug::Document>(), &original_)) {
            // The first may well be the only one, and a line tells more than a number.
            const bool has_line = !*read && read->error().line != 0;
            if (!take(*read, ++count == 1 || has_line
                                 ? name
                                 : name + ", record " + std::to_string(count))) {
                break;
            }
        }
        if (count == 0) {
            take(format_.try_deserialize_into("", original_), name);
        }
        return status_;
    }

private:
    bool take(Result<void> read, const std::string& name) {
        if (read && json_) {
            read = json_->try_serialize(original_, text_,
                                        {.non_finite = json_->read_options().non_finite});
        }
        if (!read) {
            status_ = std::max(status_, report(read.error().in_file(name)));
        }
        return !read || visit_({text_, name, {0, 1, 1}, false, std::nullopt, &original_});
    }

    const JsonObjectSerializer& format_;
    std::shared_ptr<const JsonObjectSerializer> json_;
    bool has_sequences_;
    const Visit& visit_;
    jsonplug::Document original_;
    std::string text_;
    Status status_ = success;
};

} // namespace

std::string name_of_input(const std::string& file) {
    return file == "-" ? "<stdin>" : file;
}

Status for_each_document(const std::string& file, const Reading& reading, const Config& config,
                         const Visit& visit) {
    const std::string name = name_of_input(file);
    const std::filesystem::path path = detail::path_from_utf8(file);
    std::error_code has_no_size;
    const std::uintmax_t size = file_size(path, has_no_size);
    Progress progress(name, has_no_size || file == "-" ? 0 : size);
    const auto format = format_of(path, reading.from, config);
    if (format && reading.lines) {
        throw std::invalid_argument(name + ": --lines is for JSON, and this is " + format->name());
    }
    std::optional<OpenInput> input;
    std::optional<Source> source;
    try {
        input.emplace(path, config, progress);
        if (!format) {
            source.emplace(*input, path, reading, config, progress);
        }
    } catch (const Error& error) {
        return report(error.in_file(name));
    }
    if (!source) {
        return OtherFormat(*format, reading, config, visit).visit_all(input->stream, name);
    }
    if (source->records) {
        return source->layout == Layout::lines ? visit_lines(*source->records, name, config, visit)
                                               : visit_elements(*source->records, name, visit);
    }
    visit({source->text, name, {0, 1, 1}, false});
    return success;
}

KeptFile::KeptFile(const std::string& file, const Reading& reading, const Config& config)
    : name(name_of_input(file)),
      status(for_each_document(file, reading, config, [this](const Document& document) {
          texts.emplace_back(document.text);
          starts.push_back(document.start);
          has_lines = document.is_line;
          return true;
      })) {}

Status report(const Error& error, const Document& document) {
    const Position& start = document.start;
    const std::string path =
        (document.element ? "/" + std::to_string(*document.element) : "") + error.path;
    if (error.line == 0) {
        return report(Error(error.code, error.reason, path, document.is_line ? start : Position{},
                            document.file));
    }
    const Position place{start.offset + error.offset, start.line + error.line - 1,
                         error.line == 1 ? start.column + error.column - 1 : error.column};
    const Status status = report(Error(error.code, error.reason, path, place, document.file));
    if (error.code != ErrorCode::empty_input) {
        complain(excerpt(document.text, error.offset));
    }
    if (document.is_line) {
        explain_line(document, error.offset);
    }
    return status;
}

} // namespace jsonplug::cli
