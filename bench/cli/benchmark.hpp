#pragma once

#include "documents.hpp"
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
    Reading reading;
    bool quick = false;
    bool summary = false;
    bool details = false;
    bool select = false;
    /// By `--config` or JSONPLUG_CONFIG.
    bool names_config = false;
};

Status benchmark(const Config& config, const BenchmarkRequest& request);
Status benchmark_search(const Config& config, bool quick);

} // namespace jsonplug::cli
