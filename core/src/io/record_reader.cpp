#include "io/document_stream.hpp"
#include "io/record_finder.hpp"

#include <jsonplug/records.hpp>

namespace jsonplug {
namespace {

Error no_more_records() {
    return {ErrorCode::empty_input, "there are no more records"};
}

} // namespace

struct RecordReader::State {
    State(const JsonObjectSerializer& serializer, std::istream* input,
          const std::filesystem::path& file, Layout layout, ReadOptions call_options,
          std::string_view pointer = {})
        : json(&serializer), options(call_options) {
        if (layout == Layout::documents) {
            documents.emplace(serializer, input, file, call_options);
        } else {
            finder.emplace(serializer, input, file, layout, call_options, pointer);
        }
    }

    const JsonObjectSerializer* json;
    ReadOptions options;
    /// One of the two.
    std::optional<detail::RecordFinder> finder;
    std::optional<detail::DocumentStream> documents;
};

RecordReader::RecordReader(const JsonObjectSerializer& json, std::istream& input, Layout layout,
                           ReadOptions options)
    : state_(std::make_unique<State>(json, &input, std::filesystem::path(), layout, options)) {}

RecordReader::RecordReader(const JsonObjectSerializer& json, const std::filesystem::path& file,
                           Layout layout, ReadOptions options)
    : state_(std::make_unique<State>(json, nullptr, file, layout, options)) {}

RecordReader::RecordReader(const JsonObjectSerializer& json, std::istream& input,
                           std::string_view pointer, ReadOptions options)
    : state_(std::make_unique<State>(json, &input, std::filesystem::path(), Layout::array, options,
                                     pointer)) {}

RecordReader::RecordReader(const JsonObjectSerializer& json, const std::filesystem::path& file,
                           std::string_view pointer, ReadOptions options)
    : state_(std::make_unique<State>(json, nullptr, file, Layout::array, options, pointer)) {}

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
    if (state_->documents) {
        std::optional<Result<void>> status = state_->documents->next(type, object);
        ended = !status;
        return status ? *std::move(status) : no_more_records();
    }
    detail::RecordFinder& finder = *state_->finder;
    if (const Found found = finder.next(); found != Found::record) {
        ended = found == Found::end;
        return ended ? no_more_records() : finder.error();
    }
    const Result<void> status =
        state_->json->try_deserialize_into(finder.record(), type, object, state_->options);
    if (!status) {
        return finder.placed(status.error());
    }
    return finder.is_cut_off() ? finder.cut_off_error() : Result<void>();
}

std::string_view RecordReader::text() const noexcept {
    return state_->finder ? state_->finder->record() : state_->documents->finder().text();
}

Position RecordReader::position() const noexcept {
    return state_->finder ? state_->finder->position() : state_->documents->finder().position();
}

} // namespace jsonplug
