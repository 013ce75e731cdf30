#pragma once

#include "verdict.hpp"

#include <jsonplug/codec/event_sink.hpp>
#include <jsonplug/result.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Recording events, and comparing them with those of the reference parser.
namespace jsonplug::conformance {

struct Event {
    enum class Kind : std::uint8_t {
        null,
        boolean,
        number,
        string,
        key,
        begin_array,
        end_array,
        begin_object,
        end_object,
        skipped,
        raw,
    };

    Kind kind;
    /// A number is kept as JSON text, whichever event brought it.
    std::string text{};
};

using Events = std::vector<Event>;

/// What a recording sink returns.
struct Behaviour {
    std::uint32_t max_depth = 1024;
    /// The number of the event for which it returns stop.
    std::size_t stop_at = SIZE_MAX;
    /// It returns skip for the keys at this depth or deeper.
    std::uint32_t skip_from_depth = UINT32_MAX;
    /// Runs at the start of each event, while the sender's text is still lent.
    std::function<void()> on_event{};
};

/// A skipped member's value is recorded as `skipped`, whether it was left out or sent anyway.
struct Recording {
    Events events;
    std::uint32_t deepest = 0;
    bool stopped = false;
    std::size_t events_after_stop = 0;
};

/// Gives `send` a sink, and records what it sends there.
Recording record(const Behaviour& behaviour, const std::function<void(const EventSink&)>& send);

/// What the reference parser makes of a text.
struct Expected {
    Recording recording;
    Result<void> result;
};

Expected reference(std::string_view text, const Behaviour& behaviour = {});

/// The first difference between two lists of events, as a fault.
Verdict compare(const Events& expected, const Events& found);

/// Why a parser may decline this valid document, or empty.
std::string fair_reason_to_decline(const Events& events);

/// Makes the events fit for a writer: a number that no C++ type holds becomes raw JSON.
Events for_writer(Events events);

/// Sends an event of `for_writer` as core would.
bool send_to_writer(const Event& event, const EventSink& sink);

} // namespace jsonplug::conformance
