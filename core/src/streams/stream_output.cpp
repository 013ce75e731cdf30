#include "streams/stream_output.hpp"

#include <new>
#include <ostream>

namespace jsonplug::detail {
namespace {

JSONPLUG_COLD JSONPLUG_NOINLINE Result<void> failure(std::string_view cause) {
    return Error(ErrorCode::io, std::string("cannot write to the stream").append(cause));
}

template <class Work> Result<void> on_stream(std::ostream& stream, Work work) {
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

Result<void> finish_stream(std::ostream& stream, std::string_view bytes) {
    return on_stream(stream, [&] {
        stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush();
    });
}

std::size_t StreamOutput::forward(std::string_view text) {
    if (Result<void> status = write_to_stream(*stream_, text); !status) {
        throw Failure{std::move(status)};
    }
    return text.size();
}

} // namespace jsonplug::detail
