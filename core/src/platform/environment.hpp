#pragma once

#include <optional>
#include <string>

namespace jsonplug::detail {

/// Nothing if unset or empty, and in a set-user-ID program, whose caller must not pick its code.
std::optional<std::string> environment(const char* name);

} // namespace jsonplug::detail
