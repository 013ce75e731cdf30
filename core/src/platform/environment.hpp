#pragma once

#include <map>
#include <optional>
#include <string>

namespace jsonplug::detail {

/// Nothing if unset or empty, and in a set-user-ID program, whose caller must not pick its code.
std::optional<std::string> environment(const char* name);

/// All variables, also empty ones; none in a set-user-ID program. Where the system ignores the case
/// of names, they are in capitals.
std::map<std::string, std::string> all_variables();

} // namespace jsonplug::detail
