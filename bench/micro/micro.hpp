#pragma once

#include "measurement/timing.hpp"

#include <jsonplug/bench.hpp>

#include <vector>

namespace jsonplug::bench {

/// Each adds tables of ratios to a report, for the backends that the report lists.
struct MicroBenchmark {
    std::string_view name;
    void (*run)(const Config& config, Report& report);
};

extern const std::vector<MicroBenchmark> micro_benchmarks;

Schedule schedule_of(const Report& report);
/// Those that loaded and have agreed so far.
std::vector<std::string> sound_backends(const Report& report);

} // namespace jsonplug::bench
