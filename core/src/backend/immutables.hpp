#pragma once

#include "types/type_plan.hpp"

#include <jsonplug/value.hpp>

namespace jsonplug::detail {

bool holds_immutable(const Node& type);

/// The path of an immutable member that differs between two documents of a type. The elements of a
/// list or a map may come and go.
std::optional<std::string> changed_immutable(const Node& declared, const Value& before,
                                             const Value& after);

} // namespace jsonplug::detail
