#pragma once

#include <jsonplug/bench/ratio.hpp>
#include <jsonplug/rules.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace jsonplug::bench {

/// One contender's figures. Rates and allocations are per operation.
struct Row {
    std::string name;
    /// For a baseline, the plugin that wraps the same library; otherwise empty.
    std::string baseline_of;
    std::string note;
    double operations_per_second = 0;
    double megabytes_per_second = 0;
    /// Half the distance between the quartiles, as a share of the median.
    double spread = 0;
    /// Its speed over that of the group's fastest contender.
    Ratio to_best;
    double allocations = 0;
    double allocated_bytes = 0;
    /// The heap at its highest during a first pass over the documents, parser state included.
    std::uint64_t peak_bytes = 0;
    /// Documents that the backend left to core.
    std::uint64_t declined = 0;
    /// The share of the bytes that left the backend's fastest path, from 0 to 1.
    double share_taken_over = 0;
    bool uses_core_writer = false;
    /// The seconds for one pass over the documents, round by round.
    std::vector<double> samples;
};

/// Contenders that were timed in turn on the same job, the fastest first.
struct Group {
    std::string workload;
    /// `read`, `read into`, `write`, `input to BACKEND`, or a micro benchmark's own.
    std::string operation;
    std::uint64_t documents = 0;
    std::uint64_t bytes = 0;
    std::vector<Row> rows;
    /// `value`, `document`, or `typed` for any other type.
    std::string read_as{};
};

constexpr auto jsonplug_rules(For<Group>) {
    return rule::rules(rule::field<&Group::read_as>.omit_empty());
}

/// One cell of a table of ratios.
struct Comparison {
    std::string table;
    std::string row;
    std::string column;
    Ratio ratio;
};

/// The first document on which a contender gave another result than core's reference.
struct Disagreement {
    std::string contender;
    std::string workload;
    std::string operation;
    /// From 1.
    std::uint64_t document = 0;
    std::string difference;
};

/// A backend that the config could find.
struct Backend {
    std::string name;
    std::string library_version;
    /// Why it could not be loaded, or empty.
    std::string problem;
};

/// Where the figures were taken.
struct Machine {
    std::string cpu;
    std::uint32_t cores = 0;
    std::string compiler;
    bool optimised = false;
    std::string jsonplug_version;
};

/// All results of one run.
struct Report {
    /// Rises when a member of the JSON form goes or changes its meaning.
    std::uint32_t format_version = 1;
    bool quick = false;
    Machine machine;
    std::vector<Backend> backends;
    std::vector<Group> groups;
    std::vector<Comparison> comparisons;
    std::vector<Disagreement> disagreements;
    /// What the config selected at the time.
    std::string configured_backend{};
    std::string configured_writer{};
    /// Sentences for the reader, such as why a baseline was left out.
    std::vector<std::string> notes{};
};

constexpr auto jsonplug_rules(For<Report>) {
    return rule::rules(rule::field<&Report::configured_backend>.omit_empty(),
                       rule::field<&Report::configured_writer>.omit_empty(),
                       rule::field<&Report::notes>.omit_empty());
}

/// A few lines that end with the fastest reader and writer, and their gain over the config's choice
/// and over nlohmann/json.
std::string to_answer(const Report& report);
/// An aligned table for each group. The text is also Markdown.
std::string to_tables(const Report& report);
/// The machine, and tables across the workloads, in the same style.
std::string to_summary(const Report& report);
/// The whole report with every sample. It reads back as a Report.
std::string to_json(const Report& report);
/// One page that opens with the answer, needs no other file and runs no script.
std::string to_html(const Report& report);

} // namespace jsonplug::bench
