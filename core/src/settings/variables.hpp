#pragma once

#include "settings/stack.hpp"

#include <map>
#include <string>

namespace jsonplug::detail {

/// The path that a variable's name stands for.
struct VariablePath {
    /// With the members' own names.
    std::vector<std::string> keys;
    /// Of a map, whose further keys have no variable.
    bool is_open = false;
};

/// The paths by their variables' names, without a prefix: those of the type's members, and of the
/// keys that the layers so far have given to its maps.
std::multimap<std::string, VariablePath> variable_names(const Stack& root);

} // namespace jsonplug::detail
