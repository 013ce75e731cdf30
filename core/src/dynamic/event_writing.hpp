#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/call.hpp>
#include <jsonplug/codec/event_sink.hpp>

namespace jsonplug::detail {

/// Sends an object's events. Without `more` they are JSON's, and raw JSON stays text.
bool send_object(const Node& type, const void* object, Call& call, const EventSink& sink,
                 const jsonplug_more_events* more);

} // namespace jsonplug::detail
