#pragma once

#include <jsonplug/bench/report.hpp>

// What a report comes to.
namespace jsonplug::bench {

/// The name of the baseline that answers compare with.
inline constexpr const char* nlohmann_json = "nlohmann/json";
/// How the note of a baseline that fills no object starts.
inline constexpr const char* tree_only_caveat = "own tree only";

/// The fastest backend for one job.
struct Answer {
    struct Gain {
        /// "2.41 times as fast as"
        std::string amount;
        /// "nlohmann/json"
        std::string rival;
    };

    /// "Fastest reader", or "Fastest backend for reading" where a baseline is faster.
    std::string title;
    std::string backend;
    std::vector<Gain> gains{};
    /// A sentence on that baseline.
    std::string caveat{};
};

/// For reading and for writing, as far as these were timed.
std::vector<Answer> answers_of(const Report& report);
/// Sentences on what the answers rest on.
std::vector<std::string> remarks_on(const Report& report);

} // namespace jsonplug::bench
