#pragma once

#include <jsonplug/bench/workload.hpp>

#include <filesystem>
#include <optional>

namespace jsonplug::bench {

/// The seeded workloads with their baselines, and the three documents in the folder `corpus` of
/// `test_data`. Throws Error if those cannot be read.
std::vector<Workload> built_in_workloads(const std::optional<std::filesystem::path>& test_data);

/// One document: an array of so many records.
Workload record_array(std::size_t count);

} // namespace jsonplug::bench
