#pragma once

#include <jsonplug/bench.hpp>

#include <array>

namespace jsonplug::bench {

/// Each adds tables of ratios to a report, for the backends that the report lists.
struct MicroBenchmark {
    std::string_view name;
    void (*run)(const Config& config, Report& report);
};

extern const std::array<MicroBenchmark, 4> micro_benchmarks;

} // namespace jsonplug::bench
