#include "micro/micro.hpp"

#include "selection/ranking.hpp"

namespace jsonplug::bench {

std::vector<std::string> sound_backends(const Report& report) {
    std::vector<std::string> names;
    for (const Backend& backend : report.backends) {
        if (backend.problem.empty() && !has_disagreed(report, backend.name)) {
            names.push_back(backend.name);
        }
    }
    return names;
}

const std::vector<MicroBenchmark> micro_benchmarks{
    {"protocol", time_protocol}, {"pretty", time_pretty},      {"lines", time_lines},
    {"ways", time_ways},         {"formats", compare_formats},
#ifdef JSONPLUG_BENCH_BRIDGE
    {"bridge", nlohmann_bridge},
#endif
    {"escaping", escaping},      {"registry", registry},       {"threads", threads},
    {"scaling", scaling},
};

} // namespace jsonplug::bench
