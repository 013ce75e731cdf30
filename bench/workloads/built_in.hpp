#pragma once

#include <jsonplug/bench/workload.hpp>

#include <filesystem>
#include <optional>

namespace jsonplug::bench {

/// JSONPLUG_TEST_DATA, unless that is unset or empty.
std::optional<std::filesystem::path> test_data_folder();

/// The seeded workloads with their baselines, and the three documents in the folder `corpus` of
/// `test_data`. Throws Error if those cannot be read. `quick` makes the seeded ones smaller.
std::vector<Workload> built_in_workloads(const std::optional<std::filesystem::path>& test_data,
                                         bool quick);

/// With each library's own trees as the baselines, which suit any documents.
Workload with_tree_baselines(Workload workload);

/// `count` documents of one record each, with their baselines.
Workload record_documents(std::size_t count);
/// `count` documents, each an array of `size` records.
Workload record_arrays(std::size_t count, std::size_t size);

} // namespace jsonplug::bench
