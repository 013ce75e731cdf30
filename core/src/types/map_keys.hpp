#pragma once

#include "types/type_plan.hpp"

namespace jsonplug::detail {

/// Whether a key or a selective type takes this text, as far as none of the application's code
/// decides that. It throws only std::bad_alloc.
bool admits_text(const Node& type, std::string_view text);

/// "an integer from 0 to 255", whatever the type's bounds.
std::string integer_range(const Node& integer);

} // namespace jsonplug::detail
