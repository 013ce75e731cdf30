#pragma once

#include "cli/benchmark.hpp"

// The files that a run writes. None may cost the user any data.
namespace jsonplug::cli {

/// Throws for what can be known to fail, so that it does not fail after minutes of timing.
void check_outputs(const Config& config, const BenchmarkRequest& request);

/// Replaces only an empty file or an earlier report. Throws Error.
void write_report(const std::filesystem::path& file, std::string_view report);

} // namespace jsonplug::cli
