#pragma once

#include "core/mapped_types.hpp"

#include <random>
#include <string>

namespace jsonplug::test {

using Random = std::mt19937_64;

Everything generate(Random& random, int depth = 2);
/// The text with a few small faults, such as a person or a broken transfer would make.
std::string damage(std::string text, Random& random);

} // namespace jsonplug::test
