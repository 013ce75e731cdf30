#include "backend/engine.hpp"
#include "io/document_finder.hpp"
#include "io/json_only.hpp"
#include "platform/replacement_file.hpp"
#include "streams/stream_output.hpp"
#include "text/wording.hpp"
#include "json/output.hpp"

#include <jsonplug/records.hpp>

#include <exception>
#include <optional>

namespace jsonplug {

struct RecordWriter::State {
    State(const JsonObjectSerializer& serializer, Layout records_layout, std::ostream* output,
          const WriteOptions& write_options)
        : json(records_layout == Layout::documents
                   ? &serializer
                   : detail::json_only(&serializer, "writing lines or an array")),
          format(detail::sequence_format(serializer)), layout(records_layout),
          options(write_options), stream(output),
          on_warning(detail::Engine::of(serializer).on_warning()) {
        if (options.breaks_lines()) {
            throw Error(ErrorCode::config, "each record has one line, so a RecordWriter does not "
                                           "take pretty, indent or line_width");
        }
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        if (closed || std::uncaught_exceptions() > exceptions_at_start) {
            return;
        }
        try {
            end_unfinished();
        } catch (...) {
            // There is no memory for a warning, or its handler has thrown.
            return;
        }
    }

    /// Nobody has said that these are all the records, so they do not replace a file.
    void end_unfinished() {
        std::string outcome;
        try {
            send_end();
            if (const auto beside = file ? file->commit_without_replacing() : std::nullopt) {
                outcome = "the file stays as it was, and the records are in " +
                          detail::visible(beside->string());
            }
        } catch (const Error& error) {
            outcome = error.message();
        }
        if (!outcome.empty()) {
            detail::warn(on_warning, "a RecordWriter ended without finish(): " + outcome);
        }
    }

    void require_open() const {
        if (closed) {
            throw Error(
                ErrorCode::io,
                "cannot write: the record writer has finished, has failed or was abandoned");
        }
    }

    /// A stream has a buffer of its own; a file gets its text in large pieces.
    void send(bool finishing) {
        if (file && !finishing && unsent.size() < detail::piece_size) {
            return;
        }
        closed = true;
        if (file) {
            file->write(unsent);
        } else if (finishing) {
            detail::finish_stream(*stream, unsent).value();
        } else {
            detail::write_to_stream(*stream, unsent).value();
        }
        unsent.clear();
        closed = finishing;
    }

    void send_end() {
        if (layout == Layout::array) {
            unsent += has_records ? "\n]\n" : "[]\n";
        }
        send(true);
    }

    const JsonObjectSerializer* json;
    /// Null for JSON.
    const jsonplug_format* format;
    Layout layout;
    WriteOptions options;
    std::ostream* stream;
    detail::WarningHandler on_warning;
    int exceptions_at_start = std::uncaught_exceptions();
    std::optional<detail::ReplacementFile> file;
    std::string record;
    std::string unsent;
    bool has_records = false;
    bool closed = false;
};

RecordWriter::RecordWriter(const JsonObjectSerializer& json, std::ostream& output, Layout layout,
                           WriteOptions options)
    : state_(std::make_unique<State>(json, layout, &output, options)) {}

RecordWriter::RecordWriter(const JsonObjectSerializer& json, const std::filesystem::path& file,
                           Layout layout, WriteOptions options)
    : state_(std::make_unique<State>(json, layout, nullptr, options)) {
    state_->file.emplace(file);
}

RecordWriter::RecordWriter(RecordWriter&& other) noexcept = default;
RecordWriter& RecordWriter::operator=(RecordWriter&& other) noexcept = default;
RecordWriter::~RecordWriter() = default;

void RecordWriter::write(Type type, const void* record) {
    State& state = *state_;
    state.require_open();
    state.json->serialize(type, record, state.record, state.options);
    state.unsent.reserve(state.unsent.size() + state.record.size() + 2);
    if (state.format != nullptr) {
        const auto* const text = detail::Engine::of(*state.json).writer().text_format;
        const char* const separator =
            text != nullptr && state.has_records ? text->separator : nullptr;
        state.unsent.append(separator != nullptr ? separator : "").append(state.record);
    } else if (state.layout != Layout::array) {
        // Only raw JSON can bring line breaks, and there they are white space.
        for (const char line_break : {'\n', '\r'}) {
            for (std::size_t at = 0;
                 (at = state.record.find(line_break, at)) != std::string::npos;) {
                state.record[at] = ' ';
            }
        }
        state.unsent.append(state.record).append("\n");
    } else {
        state.unsent.append(state.has_records ? ",\n" : "[\n").append(state.record);
    }
    state.has_records = true;
    state.send(false);
}

void RecordWriter::finish() {
    State& state = *state_;
    state.require_open();
    state.send_end();
    if (state.file) {
        state.file->commit();
    }
}

void RecordWriter::abandon() noexcept {
    state_->closed = true;
    state_->file.reset();
}

} // namespace jsonplug
