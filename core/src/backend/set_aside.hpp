#pragma once

#include "types/type_plan.hpp"

#include <functional>

namespace jsonplug::detail {

/// Gives an object its earlier value again.
using PutBack = std::function<void(void* object)>;

/// Takes the value out of an object that is about to be read into or dropped. The skipped members
/// of a struct that `stays` are left in it.
PutBack set_aside(const Node& type, void* object, bool stays);

/// A new object that has been moved from this one, whose type has `move`.
std::shared_ptr<void> moved_from(const Node& type, void* object);

} // namespace jsonplug::detail
