#pragma once

#include "types/type_plan.hpp"

#include <jsonplug/value.hpp>

namespace jsonplug::detail {

/// See SchemaOptions::strict. Throws Error.
Value strict_schema(const Node& type);

} // namespace jsonplug::detail
