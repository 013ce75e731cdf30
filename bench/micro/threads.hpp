#pragma once

#include <jsonplug/bench.hpp>

namespace jsonplug::bench {

/// Finding a type's descriptor, against a map under a mutex, on one thread and on two.
void registry(const Config& config, Report& report);

/// How much more two threads read than one.
void threads(const Config& config, Report& report);

} // namespace jsonplug::bench
