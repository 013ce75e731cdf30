#pragma once

#include <jsonplug/bench/report.hpp>

#include <optional>

namespace jsonplug::bench {

/// Whether it gave another result than core's reference on any workload.
bool has_disagreed(const Report& report, const std::string& contender);

/// The writer that a backend has unless the config names one. Without its timing, `builtin`.
std::string default_writer(const Report& report, const std::string& backend);

/// Compares the contenders for one operation over all workloads, each of which counts alike.
/// Where structs were timed, only those count. The report must outlive it.
class Ranking {
public:
    Ranking(const Report& report, std::string_view operation);

    /// Never a baseline, nor a backend that disagreed anywhere. A tie with `current` keeps that.
    std::optional<std::string> fastest(const std::string& current) const;
    /// The speed of one over that of the other, on the workloads that both did.
    std::optional<Ratio> gain(std::string_view contender, std::string_view rival) const;

private:
    const Report& report_;
    std::vector<const Group*> groups_;
};

} // namespace jsonplug::bench
