#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/call.hpp>
#include <jsonplug/codec/event_sink.hpp>

#include <string>

// Reads JSON text with core's own source. `unescaped` is working memory.
namespace jsonplug::detail {

/// Reads a whole document, and tells the call of each fault. Without a `type` it checks the syntax.
bool explain_json(const Node* type, std::string_view text, void* object, Call& call,
                  std::string& unescaped);

/// Whether the text is one value that opens at most `max_depth` arrays and objects. A `sink` gets
/// its events, with each number as text, and may stop it.
bool scan_json(std::string_view text, std::uint32_t max_depth, const EventSink* sink,
               std::string& unescaped, NonFinite non_finite = {});

} // namespace jsonplug::detail
