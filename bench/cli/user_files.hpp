#pragma once

#include "cli/benchmark.hpp"

#include <jsonplug/bench/workload.hpp>

namespace jsonplug::cli {

/// Adds a workload with baselines for each file. It reports the faults in all files first, so that
/// none shows only after minutes of timing, and then adds nothing.
Status add_user_files(const Config& config, const BenchmarkRequest& request,
                      std::vector<bench::Workload>& workloads);

} // namespace jsonplug::cli
