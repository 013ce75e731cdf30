#include "io/array_splitter.hpp"
#include "io/text_source.hpp"
#include "text/utf8.hpp"
#include "json/relaxed.hpp"
#include "json/syntax_errors.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug {

using detail::Expected;

struct RecordReader::State {
    State(const JsonObjectSerializer& serializer, std::istream* input,
          const std::filesystem::path& path, Layout records_layout, ReadOptions call_options)
        : json(&serializer), layout(records_layout),
          options(call_options | serializer.read_options()), file_name(path.string()),
          file(input == nullptr ? detail::open_file(path) : std::ifstream()),
          source(input == nullptr ? file : *input, detail::TextSource::Utf16::converted),
          splitter(options.allow_comments) {}

    enum class Cut : std::uint8_t { at_separator, at_end, too_large };

    /// Makes `text` all up to the next of `separators`, which is consumed too.
    Cut cut(std::string_view separators) {
        drop(text.size() + (separator == '\0' ? 0 : 1));
        text = {};
        separator = '\0';
        for (std::size_t scanned = 0;;) {
            const std::string_view piece = std::string_view(buffer).substr(start + scanned);
            const std::size_t found =
                layout == Layout::lines ? piece.find('\n') : splitter.find(piece, separators);
            scanned += std::min(found, piece.size());
            const bool complete = found != std::string_view::npos;
            const bool large =
                scanned - (scanned > 0 && buffer[start + scanned - 1] == '\r' ? 1 : 0) >
                json->limits().max_bytes;
            if (complete || large || !refill()) {
                text = std::string_view(buffer).substr(start, scanned);
                separator = complete ? piece[found] : '\0';
                in_large_record = large && !complete;
                return large ? Cut::too_large : complete ? Cut::at_separator : Cut::at_end;
            }
        }
    }

    bool refill() {
        buffer.erase(0, start);
        start = 0;
        return source.read_some(buffer);
    }

    void drop(std::size_t size) {
        position = detail::advance(position, std::string_view(buffer).substr(start, size));
        start += size;
    }

    void skip_byte_order_mark() {
        while (buffer.size() < detail::byte_order_mark.size() &&
               detail::byte_order_mark.starts_with(buffer) && refill()) {
        }
        if (buffer.starts_with(detail::byte_order_mark)) {
            position.offset = start = detail::byte_order_mark.size();
        }
    }

    /// The offset of the first thing in `text` that is neither space nor an allowed comment.
    std::size_t content_offset() const {
        const std::size_t first = detail::skip_space(text, 0);
        if (!options.allow_comments || !text.substr(first).starts_with('/')) {
            return first;
        }
        std::string blanked(text);
        detail::blank_relaxed_syntax(blanked, {.allow_comments = true});
        return detail::skip_space(blanked, first);
    }

    /// The CR of a line's end is not part of the record.
    std::string_view record() const {
        return text.substr(0,
                           text.size() - (layout == Layout::lines && text.ends_with('\r') ? 1 : 0));
    }

    bool is_blank() const { return content_offset() == text.size(); }

    /// Moves an error from the record's coordinates to those of the whole input.
    Error place(const Error& error, const std::string& path_prefix = {}) const {
        const Position at =
            error.line == 0
                ? position
                : Position{position.offset + error.offset, position.line + error.line - 1,
                           error.column + (error.line == 1 ? position.column - 1 : 0)};
        return {error.code, error.reason, path_prefix + error.path, at, file_name};
    }

    Error fail_at(std::size_t offset, ErrorCode code, std::string reason) {
        ended = true;
        return {code,
                std::move(reason),
                {},
                detail::advance(position, text.substr(0, offset)),
                file_name};
    }

    /// What follows a whole element is not a second document: a comma is missing.
    Error as_in_array(const Error& error) const {
        const std::string_view before = text.substr(0, error.offset);
        if (error.code != ErrorCode::syntax ||
            before.find_last_of(" \t\r\n\"]}") + 1 != before.size() ||
            !json->try_deserialize<RawJson>(before, options)) {
            return error;
        }
        return {error.code,
                detail::unexpected_text(text, error.offset, Expected::comma_or_bracket).reason,
                error.path,
                {error.offset, error.line, error.column}};
    }

    Error cut_off() {
        return fail_at(text.size(), ErrorCode::syntax,
                       "expected ']', found the end of the input; the document is cut off");
    }

    std::optional<Result<void>> next_line(Type type, void* object) {
        for (Cut end = Cut::at_separator; end != Cut::at_end;) {
            const bool is_rest_of_long_line = in_large_record;
            end = cut({});
            if (is_rest_of_long_line) {
                continue;
            }
            if (end == Cut::too_large) {
                return place(detail::too_large(json->limits().max_bytes));
            }
            if (!is_blank()) {
                const auto status = json->try_deserialize_into(record(), type, object, options);
                return status ? status : place(status.error());
            }
        }
        ended = true;
        return std::nullopt;
    }

    std::optional<Result<void>> open_array() {
        // Anything that can begin a value ends the cut, so that a wrong document is not read whole.
        const Cut end = cut("[{-0123456789tfn");
        if (!is_blank() || (end == Cut::at_separator && separator != '[')) {
            return fail_at(content_offset(), ErrorCode::type_mismatch,
                           "expected an array of records, which starts with '['; for JSON Lines "
                           "use read_lines");
        }
        if (end != Cut::at_separator) {
            return end == Cut::at_end ? fail_at(text.size(), ErrorCode::empty_input,
                                                "expected an array, but the input is empty")
                                      : fail_at(0, ErrorCode::too_large,
                                                detail::too_large(json->limits().max_bytes).reason);
        }
        return std::nullopt;
    }

    std::optional<Result<void>> close_array() {
        const Cut end = cut("[]{},");
        if (end == Cut::at_end && is_blank()) {
            ended = true;
            return std::nullopt;
        }
        return fail_at(
            content_offset(), ErrorCode::syntax,
            "expected the end of the input after the array; for JSON Lines use read_lines");
    }

    std::optional<Result<void>> next_element(Type type, void* object) {
        while (in_large_record) {
            if (cut(",]") == Cut::at_end) {
                return cut_off();
            }
        }
        if (separator == ']') {
            return close_array();
        }
        const std::string path = std::string("/").append(std::to_string(elements++));
        const Cut end = cut(",]");
        if (end == Cut::too_large) {
            return place(detail::too_large(json->limits().max_bytes), path);
        }
        const bool blank = is_blank();
        if (blank && separator == ']' && (elements == 1 || options.allow_trailing_commas)) {
            return close_array();
        }
        if (blank && end == Cut::at_separator) {
            return fail_at(text.size(), ErrorCode::syntax,
                           separator == ','
                               ? "expected a value, found ','"
                               : detail::unexpected_text(",]", 1, Expected::next_element).reason);
        }
        if (text.starts_with(detail::byte_order_mark)) {
            return fail_at(0, ErrorCode::syntax,
                           detail::unexpected_text(text, 0, Expected::value).reason);
        }
        const auto status =
            blank ? Result<void>() : json->try_deserialize_into(text, type, object, options);
        ended = end == Cut::at_end;
        if (!status) {
            return place(as_in_array(status.error()), path);
        }
        return ended ? cut_off() : status;
    }

    std::optional<Result<void>> next(Type type, void* object) {
        if (!std::exchange(started, true)) {
            skip_byte_order_mark();
            if (auto failure = layout == Layout::array ? open_array() : std::nullopt) {
                return failure;
            }
        }
        return layout == Layout::lines ? next_line(type, object) : next_element(type, object);
    }

    const JsonObjectSerializer* json;
    Layout layout;
    ReadOptions options;
    std::string file_name;
    std::ifstream file;
    detail::TextSource source;
    detail::ArraySplitter splitter;

    std::string buffer;
    /// Where `text` starts: in the buffer, and in the input.
    std::size_t start = 0;
    Position position = detail::first_position;
    std::string_view text;
    /// What ended `text`, or NUL.
    char separator = '\0';
    std::size_t elements = 0;
    bool started = false;
    bool ended = false;
    /// The rest of a record that was refused for its size is still to be passed over.
    bool in_large_record = false;
};

RecordReader::RecordReader(const JsonObjectSerializer& json, std::istream& input, Layout layout,
                           ReadOptions options)
    : state_(std::make_unique<State>(json, &input, std::filesystem::path(), layout, options)) {}

RecordReader::RecordReader(const JsonObjectSerializer& json, const std::filesystem::path& file,
                           Layout layout, ReadOptions options)
    : state_(std::make_unique<State>(json, nullptr, file, layout, options)) {}

RecordReader::RecordReader(RecordReader&& other) noexcept = default;
RecordReader& RecordReader::operator=(RecordReader&& other) noexcept = default;
RecordReader::~RecordReader() = default;

std::optional<Result<void>> RecordReader::next(Type type, void* object) {
    if (state_->ended) {
        return std::nullopt;
    }
    try {
        return state_->next(type, object);
    } catch (const Error& error) {
        if (error.code != ErrorCode::io && error.code != ErrorCode::invalid_encoding) {
            throw;
        }
        state_->ended = true;
        return state_->place(error);
    }
}

std::string_view RecordReader::text() const noexcept {
    return state_->record();
}

Position RecordReader::position() const noexcept {
    return state_->position;
}

} // namespace jsonplug
