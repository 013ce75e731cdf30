#pragma once

#include "generate/model.hpp"

namespace jsonplug::generator {

/// Simplifies and names the model's types, and gives their declarations as a whole header.
/// `origin` says in its first line where they come from. `name_space` may be empty.
std::string write_header(Model& model, std::string_view origin, std::string_view name_space);

} // namespace jsonplug::generator
