#pragma once

#include <jsonplug/abi/event_sink.hpp>
#include <jsonplug/sdk/output.h>

#include <cstdint>
#include <streambuf>
#include <string_view>

// The arguments of a plugin's methods. Each is valid until the method returns.
namespace jsonplug::sdk {

/// `done` if the document was finished, else `rejected`.
constexpr Outcome done_if(bool finished) noexcept {
    return finished ? Outcome::done : Outcome::rejected;
}

/// Where a parser sends its events.
class Reading : public EventSink {
public:
    explicit Reading(const jsonplug_reading& reading) noexcept
        : EventSink(reading.sink), max_depth_(reading.max_depth) {}

    /// Documents with this many open arrays and objects must be read. The sink stops deeper ones,
    /// except inside a value that is sent as `skipped`.
    std::uint32_t max_depth() const noexcept { return max_depth_; }

private:
    std::uint32_t max_depth_;
};

/// A document in pieces, without a copy. Use `next_piece`, or make a `std::istream` of it.
class Stream final : public std::streambuf {
public:
    explicit Stream(const jsonplug_stream& stream) noexcept : stream_(stream) {}

    /// Valid until the next call, and empty at the end. It may end inside a token or a character.
    std::string_view next_piece() {
        if (sgetc() == traits_type::eof()) {
            return {};
        }
        const std::string_view piece(gptr(), static_cast<std::size_t>(egptr() - gptr()));
        setg(eback(), egptr(), egptr());
        return piece;
    }

private:
    int_type underflow() override {
        const char* data = nullptr;
        std::size_t size = 0;
        ended_ = ended_ || !stream_.next(stream_.context, &data, &size);
        if (ended_) {
            return traits_type::eof();
        }
        // A streambuf wants a mutable area, but never writes to it.
        char* begin = const_cast<char*>(data);
        setg(begin, begin, begin + size);
        return traits_type::to_int_type(*begin);
    }

    jsonplug_stream stream_;
    bool ended_ = false;
};

/// A document to write, and the place for its text.
class Writing {
public:
    explicit Writing(const jsonplug_writing& writing) noexcept : writing_(&writing) {}

    /// Sends the document to a receiver, as described at `sink_of`. Call it once. False means
    /// that either side stopped.
    template <class Receiver> bool emit(Receiver& receiver) const noexcept {
        const jsonplug_sink sink = sink_of(receiver);
        return writing_->emit(writing_, &sink);
    }

    /// False means that there is no memory: stop, and core reports it.
    bool append(std::string_view text) const noexcept {
        return jsonplug_append(writing_->output, text.data(), text.size());
    }

    /// For writers that put their text straight into core's buffer.
    jsonplug_output& output() const noexcept { return *writing_->output; }

    std::uint32_t max_depth() const noexcept { return writing_->max_depth; }

private:
    const jsonplug_writing* writing_;
};

} // namespace jsonplug::sdk
