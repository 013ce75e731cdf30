#pragma once

#include "types/type_plan.hpp"

namespace jsonplug::detail {

/// A twin of the plan, for writing only, whose records have their fields in the order of their
/// keys. Null if some keys are only known from the value, as those of a map are.
const Node* sorted_plan(const Node& type);

} // namespace jsonplug::detail
