#pragma once

#include "call/workspace.hpp"

namespace jsonplug::detail {

/// Puts an object on the call's tape, with the members of every object in the order of their keys.
/// `is_canonical` takes the order and the limits of RFC 8785. False if the call has stopped.
bool put_sorted(const Node& type, const void* object, Workspace& call, bool is_canonical);

} // namespace jsonplug::detail
