#include "io/stream_output.hpp"

#include <new>
#include <ostream>

namespace jsonplug::detail {
namespace {

template <class Work> Result<void> on_stream(std::ostream& stream, Work work) {
    const auto failure = [](std::string_view cause) {
        return Error(ErrorCode::io, std::string("cannot write to the stream").append(cause));
    };
    if (stream.fail()) {
        return failure(": it is not open, or has failed before");
    }
    try {
        work();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& thrown) {
        return failure(std::string(": ").append(thrown.what()));
    }
    return stream.fail() ? failure("") : Result<void>();
}

} // namespace

Result<void> write_to_stream(std::ostream& stream, std::string_view bytes) {
    return on_stream(
        stream, [&] { stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())); });
}

Result<void> flush_stream(std::ostream& stream) {
    return on_stream(stream, [&] { stream.flush(); });
}

std::size_t StreamOutput::forward(std::string_view text) {
    status_ = write_to_stream(*stream_, text);
    status_.value();
    return text.size();
}

} // namespace jsonplug::detail
