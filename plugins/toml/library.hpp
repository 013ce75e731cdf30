#pragma once

#include "nesting.hpp"
#include "node_list.hpp"

#define TOML_MAX_NESTED_VALUES (::jsonplug::toml_format::deepest_nesting + 1)
#define TOML_ENABLE_FORMATTERS 0
// With these settings it must not meet another copy where the plugin is linked into a program.
#define toml jsonplug_tomlplusplus // NOLINT(readability-identifier-naming)
#include <mended_toml.hpp>
#undef toml

namespace jsonplug::toml_format {
namespace toml = jsonplug_tomlplusplus;
}
