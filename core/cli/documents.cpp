#include "documents.hpp"

#include "spanning_documents.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/platform/paths.hpp>

#include <algorithm>
#include <cerrno>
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

/// Reads the start of a stream to show it, and then gives the stream from its first byte.
class Preview final : public std::streambuf {
public:
    explicit Preview(std::istream& source) : source_(source) { underflow(); }

    /// Valid until the stream is read. Empty if the stream is so short that it can be read whole.
    std::string_view start_of_long_stream() const {
        return source_.good() ? std::string_view(block_) : std::string_view();
    }

private:
    int_type underflow() override {
        source_.read(block_.data(), std::ssize(block_));
        if (source_.bad()) {
            throw Error(ErrorCode::io, "cannot read: " + std::generic_category().message(errno));
        }
        setg(block_.data(), block_.data(), block_.data() + source_.gcount());
        return source_.gcount() == 0 ? traits_type::eof() : traits_type::to_int_type(block_[0]);
    }

    std::istream& source_;
    std::string block_ = std::string(std::size_t{1} << 20U, '\0');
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
    while (const auto found = reader.next(type_of<Value>(), &unused)) {
        if (!*found) {
            return report(found->error().in_file(name));
        }
        if (!visit({reader.text(), name, reader.position(), false, true})) {
            break;
        }
    }
    return success;
}

bool has_lines_extension(const std::string& file) {
    const std::string name = lower_case(file);
    return name.ends_with(".jsonl") || name.ends_with(".ndjson");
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
std::optional<Layout> layout_of(std::string_view start, Split split, const Config& config) {
    if (looks_like_lines(start, config)) {
        return Layout::lines;
    }
    const std::size_t first = start.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    const bool is_list = first != std::string_view::npos && start[first] == '[';
    return is_list && split == Split::by_content_or_elements ? std::optional(Layout::array)
                                                             : std::nullopt;
}

/// One input, opened. Throws Error.
struct Source {
    Source(const std::string& file, Split split, const Config& config) : finder(config) {
        const std::filesystem::path path = detail::path_from_utf8(file);
        if (split == Split::lines || has_lines_extension(file)) {
            records = file == "-" ? RecordReader(finder, std::cin, layout)
                                  : RecordReader(finder, path, layout);
            return;
        }
        std::error_code ignored;
        if (split != Split::no && file != "-" && !is_directory(path, ignored)) {
            opened.open(path, std::ios::binary);
        }
        if (file != "-" && !opened.is_open()) {
            text = read_text(path, config.limits);
        } else if (split == Split::no) {
            text = read_text(std::cin, config.limits);
        } else {
            open_by_content(file == "-" ? std::cin : opened, split, config);
        }
    }

    void open_by_content(std::istream& input, Split split, const Config& config) {
        stream.rdbuf(&preview.emplace(input));
        if (const auto found = layout_of(preview->start_of_long_stream(), split, config)) {
            layout = *found;
            records.emplace(finder, stream, layout);
            return;
        }
        text = read_text(stream, config.limits);
        if (looks_like_lines(text, config)) {
            lines.str(std::exchange(text, {}));
            records.emplace(finder, lines, layout);
        }
    }

    LineFinder finder;
    std::ifstream opened;
    std::optional<Preview> preview;
    std::istream stream{nullptr};
    std::istringstream lines;
    /// Either the records, or the one document.
    std::optional<RecordReader> records;
    Layout layout = Layout::lines;
    std::string text;
};

} // namespace

std::shared_ptr<const JsonObjectSerializer> load_builtin(const Config& config) {
    return load(Config{.backend = "builtin", .limits = config.limits, .read = config.read});
}

std::string lower_case(std::string text) {
    for (char& c : text) {
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    return text;
}

std::string name_of_input(const std::string& file) {
    return file == "-" ? "<stdin>" : file;
}

Status for_each_document(const std::string& file, Split split, const Config& config,
                         const Visit& visit) {
    const std::string name = name_of_input(file);
    std::optional<Source> source;
    try {
        source.emplace(file, split, config);
    } catch (const Error& error) {
        return report(error.in_file(name));
    }
    if (source->records) {
        return source->layout == Layout::lines ? visit_lines(*source->records, name, config, visit)
                                               : visit_elements(*source->records, name, visit);
    }
    visit({source->text, name, {0, 1, 1}, false});
    return success;
}

KeptFile::KeptFile(const std::string& file, Split split, const Config& config)
    : name(name_of_input(file)),
      status(for_each_document(file, split, config, [this](const Document& document) {
          texts.emplace_back(document.text);
          starts.push_back(document.start);
          has_lines = document.is_line;
          return true;
      })) {}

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
