#include "io/record_finder.hpp"

#include <jsonplug/records.hpp>

namespace jsonplug {

struct RecordReader::State {
    State(const JsonObjectSerializer& serializer, std::istream* input,
          const std::filesystem::path& file, Layout layout, ReadOptions call_options)
        : json(&serializer), options(call_options),
          finder(serializer, input, file, layout, call_options) {}

    const JsonObjectSerializer* json;
    ReadOptions options;
    detail::RecordFinder finder;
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
    bool ended = false;
    Result<void> status = next_or_end(type, object, ended);
    return ended ? std::nullopt : std::optional(std::move(status));
}

Result<void> RecordReader::next_or_end(Type type, void* object, bool& ended) {
    using Found = detail::RecordFinder::Found;
    detail::RecordFinder& finder = state_->finder;
    if (const Found found = finder.next(); found != Found::record) {
        ended = found == Found::end;
        return ended ? Error(ErrorCode::empty_input, "there are no more records") : finder.error();
    }
    const Result<void> status =
        state_->json->try_deserialize_into(finder.record(), type, object, state_->options);
    if (!status) {
        return finder.placed(status.error());
    }
    return finder.is_cut_off() ? finder.cut_off_error() : Result<void>();
}

std::string_view RecordReader::text() const noexcept {
    return state_->finder.record();
}

Position RecordReader::position() const noexcept {
    return state_->finder.position();
}

} // namespace jsonplug
