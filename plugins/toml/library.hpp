#pragma once

#include "nesting.hpp"

// toml++ 3.3 asserts what bad input can break, and with NDEBUG lets the compiler assume it.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_MAX_NESTED_VALUES (::jsonplug::toml_format::deepest_nesting + 1)
#define TOML_ENABLE_FORMATTERS 0
// With these settings it must not meet another copy where the plugin is linked into a program.
#define toml jsonplug_tomlplusplus // NOLINT(readability-identifier-naming)
#include <toml++/toml.h>
#undef toml
#pragma pop_macro("NDEBUG")

namespace jsonplug::toml_format {
namespace toml = jsonplug_tomlplusplus;
}
