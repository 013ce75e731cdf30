#pragma once

#include "generate/model.hpp"

#include <jsonplug/serializer.hpp>

namespace jsonplug::generator {

/// Adds the types of JSON Schema files and of all their definitions. `root_name` is for the first
/// file's own schema; if it is empty, that is named after the file. Throws Error.
void read_schemas(const JsonObjectSerializer& json, const std::vector<std::string>& files,
                  const std::string& root_name, Model& model);

} // namespace jsonplug::generator
