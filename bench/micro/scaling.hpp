#pragma once

#include <jsonplug/bench.hpp>

namespace jsonplug::bench {

/// How time and memory grow with the size of a document.
void scaling(const Config& config, Report& report);

} // namespace jsonplug::bench
