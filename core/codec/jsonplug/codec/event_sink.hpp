#pragma once

#include <jsonplug/abi/events.h>
#include <jsonplug/abi/plugin.h>

#include <cstdint>
#include <string_view>

// The ABI's events and outcomes as C++, shared by plugins and by in-process backends.
namespace jsonplug {

/// How a backend's attempt at a document ended.
enum class Outcome : jsonplug_status {
    /// The whole document was read or written.
    done = JSONPLUG_OK,
    /// The input is not JSON, or the other side said stop. Core words the error.
    rejected = JSONPLUG_REJECTED,
    /// The library cannot handle this document exactly, so core does.
    declined = JSONPLUG_DECLINED,
};

/// Sends events to a receiver; abi/events.h gives their meaning. Each returns false for "stop".
class EventSink {
public:
    explicit EventSink(const jsonplug_sink& sink) noexcept
        : events_(sink.events), context_(sink.context) {}

    bool null() const noexcept { return goes_on(events_->null(context_)); }
    bool boolean(bool value) const noexcept { return goes_on(events_->boolean(context_, value)); }
    bool int64(std::int64_t value) const noexcept {
        return goes_on(events_->int64(context_, value));
    }
    bool uint64(std::uint64_t value) const noexcept {
        return goes_on(events_->uint64(context_, value));
    }
    bool real(double value) const noexcept { return goes_on(events_->real(context_, value)); }
    bool number(std::string_view text) const noexcept { return send(events_->number, text); }
    bool string(std::string_view text) const noexcept { return send(events_->string, text); }
    bool key(std::string_view text) const noexcept { return send(events_->key, text); }
    bool begin_array() const noexcept { return goes_on(events_->begin_array(context_)); }
    bool end_array() const noexcept { return goes_on(events_->end_array(context_)); }
    bool begin_object() const noexcept { return goes_on(events_->begin_object(context_)); }
    bool end_object() const noexcept { return goes_on(events_->end_object(context_)); }
    bool skipped() const noexcept { return goes_on(events_->skipped(context_)); }
    bool raw(std::string_view text) const noexcept { return send(events_->raw, text); }

    /// Like `key`, for parsers that can leave out a value when this returns JSONPLUG_SKIP.
    jsonplug_flow offer_key(std::string_view text) const noexcept {
        return events_->key(context_, text.data(), text.size());
    }

    /// The same sink for C code.
    jsonplug_sink abi() const noexcept { return {events_, context_}; }

private:
    static bool goes_on(jsonplug_flow flow) noexcept { return flow != JSONPLUG_STOP; }

    bool send(decltype(jsonplug_events::string) event, std::string_view text) const noexcept {
        return goes_on(event(context_, text.data(), text.size()));
    }

    const jsonplug_events* events_;
    void* context_;
};

/// Makes a sink from an object with a method for each event of EventSink. The methods return
/// bool or jsonplug_flow, and must not throw. `number`, `skipped` and `raw` may be left out,
/// and then return "stop".
template <class Receiver> jsonplug_sink sink_of(Receiver& receiver) noexcept {
    using Text = std::string_view;
    constexpr auto self = [](void* context) -> Receiver& {
        return *static_cast<Receiver*>(context);
    };
    using Self = decltype(self);
    static constexpr jsonplug_events events{
        .null = [](void* c) -> jsonplug_flow { return Self{}(c).null(); },
        .boolean = [](void* c, bool v) -> jsonplug_flow { return Self{}(c).boolean(v); },
        .int64 = [](void* c, std::int64_t v) -> jsonplug_flow { return Self{}(c).int64(v); },
        .uint64 = [](void* c, std::uint64_t v) -> jsonplug_flow { return Self{}(c).uint64(v); },
        .real = [](void* c, double v) -> jsonplug_flow { return Self{}(c).real(v); },
        .number = []([[maybe_unused]] void* c, [[maybe_unused]] const char* text,
                     [[maybe_unused]] std::size_t size) -> jsonplug_flow {
            if constexpr (requires(Receiver& r) { r.number(Text{}); }) {
                return Self{}(c).number(Text(text, size));
            } else {
                return JSONPLUG_STOP;
            }
        },
        .string = [](void* c, const char* text, std::size_t size) -> jsonplug_flow {
            return Self{}(c).string(Text(text, size));
        },
        .key = [](void* c, const char* text, std::size_t size) -> jsonplug_flow {
            return Self{}(c).key(Text(text, size));
        },
        .begin_array = [](void* c) -> jsonplug_flow { return Self{}(c).begin_array(); },
        .end_array = [](void* c) -> jsonplug_flow { return Self{}(c).end_array(); },
        .begin_object = [](void* c) -> jsonplug_flow { return Self{}(c).begin_object(); },
        .end_object = [](void* c) -> jsonplug_flow { return Self{}(c).end_object(); },
        .skipped = []([[maybe_unused]] void* c) -> jsonplug_flow {
            if constexpr (requires(Receiver& r) { r.skipped(); }) {
                return Self{}(c).skipped();
            } else {
                return JSONPLUG_STOP;
            }
        },
        .raw = []([[maybe_unused]] void* c, [[maybe_unused]] const char* text,
                  [[maybe_unused]] std::size_t size) -> jsonplug_flow {
            if constexpr (requires(Receiver& r) { r.raw(Text{}); }) {
                return Self{}(c).raw(Text(text, size));
            } else {
                return JSONPLUG_STOP;
            }
        },
    };
    return {&events, &receiver};
}

} // namespace jsonplug
