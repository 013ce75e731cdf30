#include "io/json_only.hpp"
#include "io/stream_output.hpp"
#include "platform/replacement_file.hpp"
#include "json/output.hpp"

#include <jsonplug/records.hpp>

#include <optional>

namespace jsonplug {

struct RecordWriter::State {
    State(const JsonObjectSerializer& serializer, Layout records_layout, std::ostream* output)
        : json(detail::json_only(&serializer, "RecordWriter")), layout(records_layout),
          stream(output) {}

    void require_open() const {
        if (closed) {
            throw Error(ErrorCode::io, "cannot write: the record writer has finished or failed");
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
        } else {
            detail::write_to_stream(*stream, unsent).value();
            if (finishing) {
                detail::flush_stream(*stream).value();
            }
        }
        unsent.clear();
        closed = finishing;
    }

    const JsonObjectSerializer* json;
    Layout layout;
    std::ostream* stream;
    std::optional<detail::ReplacementFile> file;
    std::string record;
    std::string unsent;
    bool has_records = false;
    bool closed = false;
};

RecordWriter::RecordWriter(const JsonObjectSerializer& json, std::ostream& output, Layout layout)
    : state_(std::make_unique<State>(json, layout, &output)) {}

RecordWriter::RecordWriter(const JsonObjectSerializer& json, const std::filesystem::path& file,
                           Layout layout)
    : state_(std::make_unique<State>(json, layout, nullptr)) {
    state_->file.emplace(file);
}

RecordWriter::RecordWriter(RecordWriter&& other) noexcept = default;
RecordWriter& RecordWriter::operator=(RecordWriter&& other) noexcept = default;
RecordWriter::~RecordWriter() = default;

void RecordWriter::write(Type type, const void* record) {
    State& state = *state_;
    state.require_open();
    state.json->serialize(type, record, state.record);
    state.unsent.reserve(state.unsent.size() + state.record.size() + 2);
    if (state.layout == Layout::lines) {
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
    if (state.layout == Layout::array) {
        state.unsent += state.has_records ? "\n]\n" : "[]\n";
    }
    state.send(true);
    if (state.file) {
        state.file->commit();
    }
}

} // namespace jsonplug
