#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/call.hpp>

namespace jsonplug::detail {

enum class TextLayout : std::uint8_t {
    compact,
    /// With the call's `indent`.
    pretty,
    /// Compact, with reals as RFC 8785 spells them.
    canonical
};

/// Writes a document to the call's output with core's own sink.
bool write_json_text(const Node& type, const void* object, Call& call, TextLayout layout);

} // namespace jsonplug::detail
