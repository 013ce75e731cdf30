#pragma once

#include <jsonplug/bench/report.hpp>
#include <jsonplug/config.hpp>

#include <filesystem>
#include <string>

namespace jsonplug::bench {

/// The values for `backend` and `writer` in a config.
struct Selection {
    std::string backend;
    std::string writer;
    /// Whether `backend` would write with another writer unless told.
    bool names_writer = false;
};

/// The fastest reader and writer over all workloads, each of which counts alike. Where structs
/// were timed, Value and Document do not count. A backend that disagreed anywhere gets neither
/// job, and a tie with the config's choice keeps that choice.
/// Throws std::invalid_argument for a report without reading or writing.
Selection choose(const Report& report, const Config& config);

/// Sets `backend` and `writer` in a config file in one step, and keeps every other byte.
/// False if it had these values already. Throws Error, and then leaves the file as it was.
bool write_selection(const std::filesystem::path& file, const Selection& selection);

} // namespace jsonplug::bench
