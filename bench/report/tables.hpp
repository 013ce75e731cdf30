#pragma once

#include <jsonplug/bench/report.hpp>

#include <string>
#include <vector>

namespace jsonplug::bench {

/// The first line holds the headings, and the first column the names.
struct Table {
    std::string title;
    std::vector<std::vector<std::string>> lines;
};

/// The report's comparisons and main figures, with a column for each workload.
std::vector<Table> summary_tables(const Report& report);

} // namespace jsonplug::bench
