#pragma once

#include <string>

namespace jsonplug::sdk {

/// Writes a plugin project of a `kind` ("cpp", "c" or "format") into the folder `name`. Throws,
/// with nothing written, for an unfit name or if one of its files exists.
void scaffold(const std::string& name, const std::string& kind);

} // namespace jsonplug::sdk
