#pragma once

#include <jsonplug/bench.hpp>

namespace jsonplug::cli {

/// Adds a table that compares each format with JSON on the workload's objects, in size and speed.
/// A format that cannot hold them gets a note instead.
void compare_formats_on(const bench::Workload& workload, const Config& config,
                        bench::Report& report);

} // namespace jsonplug::cli
