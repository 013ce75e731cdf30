#pragma once

#include <jsonplug/bench.hpp>

namespace jsonplug::bench {

/// nlohmann::json through each backend, against that library's own parser and writer.
void nlohmann_bridge(const Config& config, Report& report);

} // namespace jsonplug::bench
