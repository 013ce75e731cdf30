#pragma once

#include <jsonplug/bench.hpp>

namespace jsonplug::bench {

/// Compares each binary format with JSON, and with its usual library, on the typed workloads.
void compare_formats(const Config& config, Report& report);

} // namespace jsonplug::bench
