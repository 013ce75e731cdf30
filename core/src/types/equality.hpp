#pragma once

#include "types/type_plan.hpp"

#include <jsonplug/codec/call.hpp>

namespace jsonplug::detail {

/// Whether two objects have the same mapped value, so their types need no `==`. Zero differs from
/// minus zero. The time is linear in the size of `a` for a given `b`. A function of the plan that
/// fails makes them differ.
bool are_equal(const Node& type, const void* a, const void* b, Call& call);

} // namespace jsonplug::detail
