#pragma once

#include "generate/model.hpp"
#include "generate/survey.hpp"

namespace jsonplug::generator {

/// Adds a type that reads every sample of the survey and writes back an equal value.
Shape* infer_type(const Survey& survey, Model& model);

} // namespace jsonplug::generator
