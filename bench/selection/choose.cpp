#include "measurement/timing.hpp"
#include "report/text.hpp"

#include <jsonplug/bench/selection.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace jsonplug::bench {
namespace {

/// Whether a backend writes by itself. A report without its writing counts as no.
bool has_writer(const Report& report, std::string_view backend) {
    return std::ranges::any_of(report.groups, [&](const Group& group) {
        return group.operation == "write" && std::ranges::any_of(group.rows, [&](const Row& row) {
                   return same_name(row.name, backend) && !row.uses_core_writer;
               });
    });
}

std::string default_writer(const Report& report, const std::string& backend) {
    return has_writer(report, backend) ? backend : "builtin";
}

bool is_eligible(const Report& report, const Row& row) {
    return row.baseline_of.empty() && (!row.uses_core_writer || row.name == "builtin") &&
           std::ranges::count(report.disagreements, row.name, &Disagreement::contender) == 0;
}

/// Round by round, the geometric mean of each eligible backend's times over the workloads.
std::map<std::string, Samples> mean_times(const Report& report, const std::string& operation) {
    const auto workloads =
        static_cast<double>(std::ranges::count(report.groups, operation, &Group::operation));
    std::map<std::string, Samples> means;
    for (const Group& group : report.groups) {
        for (const Row& row : group.rows) {
            if (group.operation != operation || !is_eligible(report, row)) {
                continue;
            }
            Samples& mean = means.try_emplace(row.name, row.samples.size(), 1.0).first->second;
            mean.resize(std::min(mean.size(), row.samples.size()));
            for (std::size_t round = 0; round < mean.size(); ++round) {
                mean[round] *= std::pow(row.samples[round], 1 / workloads);
            }
        }
    }
    return means;
}

std::string fastest(const Report& report, const std::string& operation,
                    const std::string& current) {
    const auto means = mean_times(report, operation);
    if (means.empty()) {
        throw std::invalid_argument("the report has no backend that was timed on " + operation);
    }
    const auto best = std::ranges::min_element(means, [](const auto& a, const auto& b) {
        return speed_ratio(a.second, b.second).median > 1;
    });
    for (const auto& [name, times] : means) {
        if (same_name(name, current)) {
            const Ratio gain = speed_ratio(best->second, times);
            return gain.is_tie() || gain.median < 1 ? name : best->first;
        }
    }
    return best->first;
}

} // namespace

Selection choose(const Report& report, const Config& config) {
    Selection selection;
    selection.backend = fastest(report, "read", config.backend);
    selection.writer =
        fastest(report, "write",
                config.writer.empty() ? default_writer(report, config.backend) : config.writer);
    selection.names_writer = selection.writer != default_writer(report, selection.backend);
    return selection;
}

} // namespace jsonplug::bench
