#pragma once

#include <jsonplug/codec/event_sink.hpp>
#include <jsonplug/codec/item.hpp>
#include <jsonplug/sdk/entry.h>
#include <jsonplug/sdk/output.h>

#include <cstdint>
#include <exception>
#include <new>
#include <stdexcept>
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
        : EventSink(reading.sink), reading_(&reading) {}

    /// Documents with this many open arrays and objects must be read. The sink stops deeper ones,
    /// except inside a value that is sent as `skipped`.
    std::uint32_t max_depth() const noexcept { return reading_->max_depth; }

    /// For a format: any scalar, key or fault. False means stop.
    bool item(const codec::Item& found) const {
        return reading_->more->item(abi().context, &found) != JSONPLUG_STOP;
    }
    /// For a format: the next event stands at this offset in the input.
    void locate(std::size_t offset) const { reading_->more->locate(abi().context, offset); }
    /// For a format with references: the bytes of memory that what they repeat may take.
    std::uint64_t max_repeated() const noexcept { return reading_->max_repeated; }

private:
    const jsonplug_reading* reading_;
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

namespace detail {

/// The status of `call`, or the one for what it throws, with its message.
template <class Call> jsonplug_status guarded(jsonplug_message* message, Call call) noexcept {
    try {
        return static_cast<jsonplug_status>(call());
    } catch (const std::bad_alloc&) {
        return JSONPLUG_NO_MEMORY;
    } catch (const std::exception& error) {
        return jsonplug_fail(message, error.what());
    } catch (...) {
        return jsonplug_fail(message, "an exception that is not a std::exception");
    }
}

/// Keeps what a receiver throws from unwinding through core. Only the message is kept, since
/// std::exception_ptr breaks where the plugin and the program use different C++ run times.
template <class Receiver> struct Catching {
    Receiver& receiver;
    jsonplug_message* message;
    jsonplug_status failure = JSONPLUG_OK;

    template <class Event> bool attempt(Event event) noexcept {
        const jsonplug_status status = guarded(message, [&] { return done_if(event()); });
        if (status >= JSONPLUG_FAILED) {
            failure = status;
        }
        return status == JSONPLUG_OK;
    }

    // clang-format off
    bool null() { return attempt([&] { return receiver.null(); }); }
    bool boolean(bool value) { return attempt([&] { return receiver.boolean(value); }); }
    bool int64(std::int64_t value) { return attempt([&] { return receiver.int64(value); }); }
    bool uint64(std::uint64_t value) { return attempt([&] { return receiver.uint64(value); }); }
    bool real(double value) { return attempt([&] { return receiver.real(value); }); }
    bool string(std::string_view text) { return attempt([&] { return receiver.string(text); }); }
    bool key(std::string_view text) { return attempt([&] { return receiver.key(text); }); }
    bool raw(std::string_view text) { return attempt([&] { return receiver.raw(text); }); }
    bool begin_array() { return attempt([&] { return receiver.begin_array(); }); }
    bool end_array() { return attempt([&] { return receiver.end_array(); }); }
    bool begin_object() { return attempt([&] { return receiver.begin_object(); }); }
    bool end_object() { return attempt([&] { return receiver.end_object(); }); }
    bool item(const codec::Item& item) { return attempt([&] { return receiver.item(item); }); }
    // clang-format on
};

} // namespace detail

/// A document to write, and the place for its text.
class Writing {
public:
    explicit Writing(const jsonplug_writing& writing) noexcept : writing_(&writing) {}

#pragma push_macro("emit")
#undef emit
    /// Sends the document to a receiver that has the methods of EventSink, but for `number` and
    /// `skipped`. Call it once. False means that either side stopped. What a method throws stops
    /// the document, and comes out of here as a std::runtime_error or std::bad_alloc. A format's
    /// receiver also has `item`.
    template <class Receiver> bool emit(Receiver& receiver) const {
        detail::Catching<Receiver> catching{receiver, writing_->message};
        const jsonplug_sink sink = sink_of(catching);
        bool finished = false;
        if constexpr (requires { &Receiver::item; }) {
            static constexpr jsonplug_more_events more{
                sizeof(jsonplug_more_events),
                [](void* context, const jsonplug_item* item) -> jsonplug_flow {
                    return static_cast<decltype(catching)*>(context)->item({*item});
                },
                nullptr};
            finished = writing_->emit_all(writing_, &sink, &more);
        } else {
            finished = writing_->emit(writing_, &sink);
        }
        if (catching.failure == JSONPLUG_NO_MEMORY) {
            throw std::bad_alloc();
        }
        if (catching.failure != JSONPLUG_OK) {
            throw std::runtime_error(writing_->message->text);
        }
        return finished;
    }
    /// The same, for a plugin in which Qt's macro hides that name.
    template <class Receiver> bool send(Receiver& receiver) const { return emit(receiver); }
#pragma pop_macro("emit")

    /// False means that there is no memory: stop, and core reports it.
    bool append(std::string_view text) const noexcept {
        return jsonplug_append(writing_->output, text.data(), text.size());
    }

    /// For a format that cannot hold the latest value. `kind` is a JSONPLUG_REFUSAL_x.
    void refuse(std::uint32_t kind, const char* reason) const noexcept {
        *writing_->refusal = kind;
        jsonplug_fail(writing_->message, reason);
    }

    /// For writers that put their text straight into core's buffer.
    jsonplug_output& output() const noexcept { return *writing_->output; }

    /// A writer must take documents with this many open arrays and objects.
    std::uint32_t max_depth() const noexcept { return writing_->max_depth; }

private:
    const jsonplug_writing* writing_;
};

} // namespace jsonplug::sdk
