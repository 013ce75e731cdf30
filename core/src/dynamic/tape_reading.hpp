#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/call.hpp>

namespace jsonplug::detail {

/// Reads the value on a tape into an object, and just stops at a fault.
bool read_tape(const Node& type, TapeNode root, void* object, Call& call);
/// The same, but it tells the call of each fault. An offset is the number of a word.
bool explain_tape(const Node& type, TapeNode root, void* object, Call& call);

} // namespace jsonplug::detail
