#pragma once

#include <jsonplug/bench.hpp>

namespace jsonplug::bench {

/// Each writer's escaping, against appending one character at a time.
void escaping(const Config& config, Report& report);

} // namespace jsonplug::bench
