#pragma once

#include <jsonplug/bench/workload.hpp>

#include <filesystem>
#include <optional>

namespace jsonplug::bench {

/// The seeded workloads with their baselines, and the three documents in the folder `corpus` of
/// `test_data`. Throws Error if those cannot be read. `quick` makes the seeded ones smaller.
std::vector<Workload> built_in_workloads(const std::optional<std::filesystem::path>& test_data,
                                         bool quick);

/// `count` documents, each an array of `size` records.
Workload record_arrays(std::size_t count, std::size_t size);

} // namespace jsonplug::bench
