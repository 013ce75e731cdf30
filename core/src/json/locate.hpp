#pragma once

#include "text/fault.hpp"

#include <string_view>

namespace jsonplug::detail {

/// The error for a fault in `parsed`, which is `original` without its byte order mark and with
/// any comments blanked.
Error locate(Fault fault, std::string_view parsed, std::string_view original);

} // namespace jsonplug::detail
