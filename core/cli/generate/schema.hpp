#pragma once

#include "generate/schema_files.hpp"
#include "generate/steering.hpp"

namespace jsonplug::generator {

/// Adds the types of schemas and OpenAPI documents, with all their definitions. An argument is
/// FILE, or FILE#POINTER for one schema and what that needs. `root_name` is for the first; if it
/// is empty, a lone file's own schema is called Root. Throws Error.
void read_schemas(SchemaFiles& files, const std::vector<std::string>& arguments,
                  const std::string& root_name, const Steering& steering, Model& model);

} // namespace jsonplug::generator
