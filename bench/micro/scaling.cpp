#include "micro/micro.hpp"
#include "workloads/built_in.hpp"

#include <array>

namespace jsonplug::bench {

void scaling(const Config& config, Report& report) {
    // Each size reads the same records. One small document, read over and over, would be
    // learnt by the branch predictor and look too cheap.
    const std::size_t total = report.quick ? 2'000 : 10'000;
    const std::array workloads{record_arrays(100, total / 100), record_arrays(10, total / 10),
                               record_arrays(1, total)};
    const std::array sizes{Contenders(config, workloads[0]), Contenders(config, workloads[1]),
                           Contenders(config, workloads[2])};
    const std::array<std::string, 2> steps{"1x to 10x", "10x to 100x"};
    for (const std::string& backend : sound_backends(report)) {
        std::vector<Operation> passes;
        std::vector<double> peaks;
        for (const Contenders& size : sizes) {
            Started reader = start(size.reader(backend));
            passes.push_back(std::move(reader.pass));
            peaks.push_back(static_cast<double>(reader.peak_bytes));
        }
        const auto samples = time_interleaved(passes, schedule_of(report));
        constexpr const char* table = "Scaling: the cost of reading ten times the records";
        for (std::size_t i = 0; i < steps.size(); ++i) {
            report.comparisons.push_back({table, backend, "time, " + steps[i],
                                          times(10, speed_ratio(samples[i], samples[i + 1]))});
            report.comparisons.push_back(
                {table, backend, "memory, " + steps[i], exactly(peaks[i + 1] / peaks[i])});
        }
    }
}

} // namespace jsonplug::bench
