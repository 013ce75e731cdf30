#pragma once

#include "generate/steering.hpp"

namespace jsonplug::generator {

/// Steers, simplifies and names the model's types, and gives their declarations as a whole header.
/// `origin` says in its first line where they come from. `name_space` may be empty.
std::string write_header(Model& model, const Steering& steering, std::string_view origin,
                         std::string_view name_space);

} // namespace jsonplug::generator
