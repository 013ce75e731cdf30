#include "streams/stream_output.hpp"

#include "types/exceptions.hpp"
#include "json/forwarding_output.hpp"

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

/// Stops the writer once the stream has failed. Unlike an Error, nothing takes it for a
/// converter's.
struct StreamFailure {
    Result<void> status;
};

class StreamOutput final : public ForwardingOutput {
public:
    StreamOutput(std::ostream& stream, Context& context) noexcept
        : ForwardingOutput(context), stream_(&stream) {}

private:
    std::size_t forward(std::string_view text) override {
        if (Result<void> status = write_to_stream(*stream_, text); !status) {
            throw StreamFailure{std::move(status)};
        }
        return text.size();
    }

    std::ostream* stream_;
};

} // namespace

Result<void> write_to_stream(std::ostream& stream, std::string_view bytes) {
    return on_stream(
        stream, [&] { stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())); });
}

Result<void> flush_stream(std::ostream& stream) {
    return on_stream(stream, [&] { stream.flush(); });
}

Result<void> write_in_pieces(std::ostream& stream, Context& context,
                             const std::function<Result<void>(jsonplug_output&)>& write) {
    try {
        StreamOutput output(stream, context);
        if (Result<void> status = write(output); !status) {
            return status;
        }
        if (!output.flush()) {
            rethrow_failure(context);
        }
    } catch (const StreamFailure& failure) {
        return failure.status;
    }
    return flush_stream(stream);
}

} // namespace jsonplug::detail
