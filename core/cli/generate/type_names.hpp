#pragma once

#include "generate/model.hpp"

namespace jsonplug::generator {

/// Gives a unique name to each struct, enum and choice of structs, and to each root.
void name_types(Model& model);

} // namespace jsonplug::generator
