#pragma once

#include <jsonplug/bench/report.hpp>

#include <string>
#include <vector>

namespace jsonplug::bench {

/// In the title of a table that compares the formats on one file.
inline constexpr std::string_view formats_over_json = ": formats, over JSON on ";

/// The first line holds the headings, and the first column the names.
struct Table {
    std::string title;
    std::vector<std::vector<std::string>> lines;
};

/// The report's comparisons and main figures, with a column for each workload.
std::vector<Table> summary_tables(const Report& report);

/// For each workload one table of reading and writing, and one of the formats.
std::string to_overview(const Report& report);

} // namespace jsonplug::bench
