#pragma once

#include "running/measure.hpp"

#include <jsonplug/bench.hpp>

#include <vector>

namespace jsonplug::bench {

/// Each adds tables of ratios to a report, for the backends that the report lists.
struct MicroBenchmark {
    std::string_view name;
    void (*run)(const Config& config, Report& report);
};

extern const std::vector<MicroBenchmark> micro_benchmarks;

/// The rules for unions and classes, against the plainest type for the same data.
void time_protocol(const Config& config, Report& report);
void time_pretty(const Config& config, Report& report);
void time_lines(const Config& config, Report& report);
/// `for_each_line` on two threads against `read_lines`, by the wall clock.
void time_parallel_lines(const Config& config, Report& report);
/// Each other way through the engine, against the plain one for the same records.
void time_ways(const Config& config, Report& report);
/// Compares each binary format with JSON, and with its usual library, on the typed workloads.
void compare_formats(const Config& config, Report& report);
/// nlohmann::json through each backend, against that library's own parser and writer.
void nlohmann_bridge(const Config& config, Report& report);
/// Each writer's escaping, against appending one character at a time.
void escaping(const Config& config, Report& report);
/// Finding a type's descriptor, against a map under a mutex, on one thread and on two.
void registry(const Config& config, Report& report);
/// How much more two threads read than one.
void threads(const Config& config, Report& report);
/// How time and memory grow with the size of a document.
void scaling(const Config& config, Report& report);

/// Those that loaded and have agreed so far.
std::vector<std::string> sound_backends(const Report& report);

/// For a figure that is counted and not timed.
inline Ratio exactly(double value) {
    return {value, value, value};
}

inline Ratio times(double factor, Ratio ratio) {
    return {factor * ratio.median, factor * ratio.low, factor * ratio.high};
}

} // namespace jsonplug::bench
