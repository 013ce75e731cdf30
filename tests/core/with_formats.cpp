#include "core/in_formats.hpp"

[[maybe_unused]] static const bool is_switched_on = jsonplug::test::runs_in_formats = true;
