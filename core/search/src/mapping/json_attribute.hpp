#pragma once

#include "mapping/rounding.hpp"

#include <string>
#include <string_view>

namespace jsonplug::search::detail {

/// The JSON in a spelling that a JSON attribute keeps. Throws SearchError, with the path, for what
/// the server would turn into NULL, clamp, round or hand back broken.
std::string json_for_attribute(std::string_view json, Tolerance tolerance);

/// A key of this JSON that has a capital, as the server prints it with its quotes and its colon.
/// Empty if there is none.
std::string key_with_capital(std::string_view json);

} // namespace jsonplug::search::detail
