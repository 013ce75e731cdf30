#pragma once

#include <jsonplug/bench/report.hpp>
#include <jsonplug/bench/selection.hpp>
#include <jsonplug/bench/workload.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Times every backend on your own types. Link jsonplug::bench.
namespace jsonplug::bench {

/// What `run` times.
struct Options {
    /// Fewer and shorter rounds, and so wider intervals.
    bool quick = false;
    /// `deserialize` into a new object.
    bool read = true;
    /// `deserialize_into` an object that is kept between reads.
    bool read_into = true;
    /// `serialize` into a string that is kept between writes.
    bool write = true;
    /// Ways of passing the input: through a string, as spans and as a stream.
    bool inputs = true;
    /// Backends or baselines by name, in any case; a backend brings the baselines of its library.
    /// Empty means all.
    std::vector<std::string> contenders{};
    /// Told what is timed next, and the share of the run that is done.
    std::function<void(std::string_view, double)> on_progress{};
};

/// Checks every backend that the config can find against core's reference, and times those that
/// agree. Throws Error for a document that does not fit its type, and std::invalid_argument for
/// an unknown contender or a workload without documents.
Report run(const Config& config, std::span<const Workload> workloads, const Options& options = {});

} // namespace jsonplug::bench
