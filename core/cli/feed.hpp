#pragma once

#include "progress.hpp"

#include <istream>
#include <string_view>

namespace jsonplug::cli {

/// Passes a stream on as it comes. It counts the bytes, and sends off all that was printed before
/// it waits for more, so that no line of a pipe is held back.
class Feed final : public std::streambuf {
public:
    Feed(std::istream& source, Progress& progress) : source_(source), progress_(progress) {}

    /// Only before the stream is read, and valid until then. Empty if the stream is so short that
    /// it can be read whole. Throws Error.
    std::string_view start_of_long_stream();

private:
    int_type underflow() override;
    void offer(std::streamsize count);

    std::istream& source_;
    Progress& progress_;
    std::uintmax_t bytes_ = 0;
    std::string block_ = std::string(std::size_t{1} << 20U, '\0');
};

} // namespace jsonplug::cli
