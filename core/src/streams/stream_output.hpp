#pragma once

#include "json/forwarding_output.hpp"

#include <jsonplug/result.hpp>

#include <iosfwd>
#include <string_view>

namespace jsonplug::detail {

// These return an `io` error for a stream that fails, also for one that is set to throw.
Result<void> write_to_stream(std::ostream& stream, std::string_view bytes);
/// Writes the last bytes, and flushes.
Result<void> finish_stream(std::ostream& stream, std::string_view bytes);

class StreamOutput final : public ForwardingOutput {
public:
    /// Stops the writer once the stream has failed. Unlike an Error, nothing takes it for a
    /// converter's.
    struct Failure {
        Result<void> status;
    };

    StreamOutput(std::ostream& stream, Context& context) noexcept
        : ForwardingOutput(context), stream_(&stream) {}

private:
    std::size_t forward(std::string_view text) override;

    std::ostream* stream_;
};

/// Lends `write` an output of bounded size that leads to the stream, and then flushes that.
template <class Write>
Result<void> write_in_pieces(std::ostream& stream, Context& context, Write write) try {
    StreamOutput output(stream, context);
    const Result<void> status = write(output);
    return status ? finish_stream(stream, output.pending()) : status;
} catch (const StreamOutput::Failure& failure) {
    return failure.status;
}

} // namespace jsonplug::detail
