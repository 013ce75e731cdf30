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
