#pragma once

#include "json/forwarding_output.hpp"

#include <jsonplug/result.hpp>

#include <iosfwd>
#include <string_view>

namespace jsonplug::detail {

// These answer an `io` error for a stream that fails, also for one that is set to throw.
Result<void> write_to_stream(std::ostream& stream, std::string_view bytes);
Result<void> flush_stream(std::ostream& stream);

/// An output that goes to a stream in pieces. If that fails, it stops the writer with an Error.
class StreamOutput final : public ForwardingOutput {
public:
    explicit StreamOutput(std::ostream& stream) noexcept : stream_(&stream) {}

    /// The stream's failure, if there was one.
    const Result<void>& status() const noexcept { return status_; }

private:
    std::size_t forward(std::string_view text) override;

    std::ostream* stream_;
    Result<void> status_;
};

} // namespace jsonplug::detail
