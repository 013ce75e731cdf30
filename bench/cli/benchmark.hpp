#pragma once

#include "console.hpp"
#include "read_as.hpp"

#include <optional>
#include <string>
#include <vector>

namespace jsonplug::cli {

struct BenchmarkRequest {
    std::vector<std::string> files;
    std::vector<std::string> workloads;
    std::vector<std::string> contenders;
    /// read, into, write or input.
    std::vector<std::string> operations;
    std::string json_file;
    std::string html_file;
    /// For the files. Unset means Value too.
    std::optional<ReadAs> read_as;
    bool lines = false;
    bool quick = false;
    bool summary = false;
    bool select = false;
};

Status benchmark(const Config& config, const BenchmarkRequest& request);
Status benchmark_search(const Config& config, bool quick);

} // namespace jsonplug::cli
