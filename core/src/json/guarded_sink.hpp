#pragma once

#include <jsonplug/common/event_sink.hpp>
#include <jsonplug/detail/guarded.hpp>

#include <cstdint>
#include <string_view>

namespace jsonplug::detail {

/// Puts one of core's writers behind the event table, where nothing may throw. An exception stops
/// the events, and is held for whoever sends them.
template <class Writer> class GuardedSink {
public:
    explicit GuardedSink(Writer& writer) noexcept : writer_(&writer) {}

    EventSink events() noexcept { return EventSink(sink_of(*this)); }

    bool null() noexcept { return send<&Writer::null>(); }
    bool boolean(bool value) noexcept { return send<&Writer::boolean>(value); }
    bool int64(std::int64_t value) noexcept { return send<&Writer::int64>(value); }
    bool uint64(std::uint64_t value) noexcept { return send<&Writer::uint64>(value); }
    bool real(double value) noexcept { return send<&Writer::real>(value); }
    bool string(std::string_view text) noexcept { return send<&Writer::string>(text); }
    bool key(std::string_view text) noexcept { return send<&Writer::key>(text); }
    bool raw(std::string_view text) noexcept { return send<&Writer::raw>(text); }
    bool begin_array() noexcept { return send<&Writer::begin_array>(); }
    bool end_array() noexcept { return send<&Writer::end_array>(); }
    bool begin_object() noexcept { return send<&Writer::begin_object>(); }
    bool end_object() noexcept { return send<&Writer::end_object>(); }

private:
    template <auto Event, class... Argument> bool send(Argument... argument) noexcept {
        return guarded([&] { return (writer_->*Event)(argument...); });
    }

    Writer* writer_;
};

} // namespace jsonplug::detail
