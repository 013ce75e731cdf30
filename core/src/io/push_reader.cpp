#include "io/document_finder.hpp"

#include <jsonplug/streams.hpp>

namespace jsonplug {

struct PushReader::State {
    const JsonObjectSerializer* serializer;
    detail::DocumentFinder finder;
};

PushReader::PushReader(const JsonObjectSerializer& json, ReadOptions options)
    : state_(std::make_unique<State>(State{&json, {json, options}})) {}

PushReader::PushReader(PushReader&& other) noexcept = default;
PushReader& PushReader::operator=(PushReader&& other) noexcept = default;
PushReader::~PushReader() = default;

void PushReader::feed(std::string_view chunk) {
    if (failed()) {
        return;
    }
    if (state_->finder.is_finished() && !chunk.empty()) {
        throw Error(ErrorCode::io, "cannot take more input: finish() has been called");
    }
    state_->finder.input().append(chunk);
}

void PushReader::finish() noexcept {
    state_->finder.finish();
}

bool PushReader::has_next() {
    return state_->finder.find();
}

std::optional<Result<void>> PushReader::next(Type type, void* object) {
    if (!has_next()) {
        return std::nullopt;
    }
    return state_->finder.read([&](std::string_view text, ReadOptions options) {
        return state_->serializer->try_deserialize_into(text, type, object, options);
    });
}

std::optional<Result<void>> PushReader::next_borrowing(Type type, void* object,
                                                       detail::TextStore& texts) {
    if (!has_next()) {
        return std::nullopt;
    }
    return state_->finder.read([&](std::string_view text, ReadOptions options) {
        return state_->serializer->read_borrowing(text, false, type, object, texts, options);
    });
}

bool PushReader::failed() const noexcept {
    return state_->finder.has_failed();
}

std::string_view PushReader::text() const noexcept {
    return state_->finder.text();
}

Position PushReader::position() const noexcept {
    return state_->finder.position();
}

} // namespace jsonplug
