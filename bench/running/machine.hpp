#pragma once

#include <jsonplug/bench/report.hpp>

namespace jsonplug::bench {

Machine describe_machine();

} // namespace jsonplug::bench
