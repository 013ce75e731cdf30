#pragma once

#include "generate/model.hpp"

// How the alternatives of a choice are told apart. The shapes must be in their simplest form.
namespace jsonplug::generator {

/// Leaves each selected struct only the values that select it.
void apply_selectors(Model& model);
/// Gives a tag to the choices that can have one.
void find_tags(const std::vector<Shape*>& shapes);
/// Where a value fits several alternatives, the first takes it. This sees to it that the most
/// demanding one comes first, and that it writes back what it took.
void settle_overlaps(const std::vector<Shape*>& shapes, Notes& notes);

} // namespace jsonplug::generator
