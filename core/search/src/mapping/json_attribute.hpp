#pragma once

#include <string>
#include <string_view>

namespace jsonplug::search::detail {

/// The JSON in a spelling that a JSON attribute keeps. Throws SearchError, with the path, for what
/// the server would turn into NULL, clamp, zero or hand back broken.
std::string json_for_attribute(std::string_view json);

/// The server prints reals with six decimals. Throws SearchError if that would give zero.
void check_survives_rounding(double value);

} // namespace jsonplug::search::detail
