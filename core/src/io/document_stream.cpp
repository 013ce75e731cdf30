#include "io/document_stream.hpp"

#include "backend/engine.hpp"

namespace jsonplug::detail {

DocumentStream::DocumentStream(const JsonObjectSerializer& serializer, std::istream* input,
                               const std::filesystem::path& file, const ReadOptions& options)
    : serializer_(&serializer), finder_(serializer, options), file_name_(file.string()),
      file_(input == nullptr ? open_file(file) : std::ifstream()),
      source_(input == nullptr ? file_ : *input, Engine::of(serializer).utf16()) {}

/// Throws Error for a stream that fails.
bool DocumentStream::find() {
    for (;;) {
        const bool is_told = !finder_.has_failed() || finder_.try_next_line();
        if (is_told && finder_.find()) {
            return true;
        }
        if (is_told && (finder_.has_failed() || finder_.is_finished())) {
            return false;
        }
        if (!source_.read_some(finder_.input())) {
            finder_.finish();
        }
    }
}

std::optional<Result<void>> DocumentStream::next(Type type, void* object) {
    try {
        has_ended_ = has_ended_ || !find();
    } catch (const Error& error) {
        has_ended_ = true;
        return error.in_file(file_name_);
    }
    if (has_ended_) {
        return std::nullopt;
    }
    const Result<void> status = finder_.read([&](std::string_view text, ReadOptions options) {
        return serializer_->try_deserialize_into(text, type, object, options);
    });
    return status ? status : status.error().in_file(file_name_);
}

} // namespace jsonplug::detail
