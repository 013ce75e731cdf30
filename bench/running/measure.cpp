#include "running/measure.hpp"

#include "measurement/allocations.hpp"
#include "report/text.hpp"

#include <algorithm>
#include <future>

namespace jsonplug::bench {
namespace {

std::optional<Disagreement> first_disagreement(const Group& group, const Contender& contender) {
    for (std::size_t i = 0; i < group.documents; ++i) {
        std::string difference;
        try {
            difference = contender.check(i);
        } catch (const std::exception& error) {
            difference = std::string("an error: ") + error.what();
        }
        if (!difference.empty()) {
            return Disagreement{contender.row.name, group.workload, group.operation, i + 1,
                                printable(difference)};
        }
    }
    return std::nullopt;
}

/// Once for a workload, whatever the operation.
void note_left_out(const Disagreement& failure, Report& report) {
    const std::string start = failure.contender + " is left out for " + failure.workload + ": ";
    if (std::ranges::none_of(report.notes,
                             [&](const std::string& note) { return note.starts_with(start); })) {
        report.notes.push_back(start + "on document " + std::to_string(failure.document) +
                               " it gives " + failure.difference);
    }
}

/// All but the timing. It leaves a warm pass in `pass`.
Row count_costs(const Group& group, Contender contender, Operation& pass) {
    Row row = contender.row;
    if (contender.json) {
        const Stats stats = contender.json->stats();
        row.declined = stats.declined;
        row.share_taken_over =
            static_cast<double>(stats.bytes_taken_over) / static_cast<double>(group.bytes);
    }
    // The state that the check used may be large.
    contender.check = nullptr;
    contender.json = nullptr;
    Started started = start(contender);
    row.peak_bytes = started.peak_bytes;
    pass = std::move(started.pass);

    // A pool learns its size in the first pass, and takes it in the second.
    pass();
    const Allocations warm = count_allocations(pass);
    row.allocations = static_cast<double>(warm.count) / static_cast<double>(group.documents);
    row.allocated_bytes = static_cast<double>(warm.bytes) / static_cast<double>(group.documents);
    return row;
}

void add_timings(Group& group, std::vector<Samples> samples) {
    // Where the machine changes pace during a run, the medians of two contenders may lie in
    // different phases. So all speeds come from one contender's, by the ratios within each round.
    const Samples yardstick = std::ranges::min(samples, {}, median);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        Row& row = group.rows[i];
        row.samples = std::move(samples[i]);
        const double seconds = median(yardstick) / speed_ratio(row.samples, yardstick).median;
        row.operations_per_second = static_cast<double>(group.documents) / seconds;
        row.megabytes_per_second = static_cast<double>(group.bytes) / seconds / 1e6;
        row.spread = spread(row.samples);
    }
    std::ranges::sort(group.rows, std::greater(), &Row::operations_per_second);
    for (Row& row : group.rows) {
        row.to_best = speed_ratio(row.samples, group.rows.front().samples);
    }
}

} // namespace

Started start(const Contender& contender) {
    Started started;
    const auto first_pass = [&] {
        started.pass = contender.open();
        started.pass();
    };
    // On a new thread, so that what a backend keeps per thread is counted too.
    started.peak_bytes =
        std::async(std::launch::async, count_allocations, first_pass).get().peak_bytes;
    return started;
}

void measure(Group group, std::vector<Contender> contenders, const Schedule& schedule,
             Report& report) {
    std::vector<Operation> passes;
    for (Contender& contender : contenders) {
        if (auto disagreement = first_disagreement(group, contender)) {
            if (contender.may_fail) {
                note_left_out(*disagreement, report);
            } else {
                report.disagreements.push_back(std::move(*disagreement));
            }
            continue;
        }
        group.rows.push_back(count_costs(group, std::move(contender), passes.emplace_back()));
    }
    if (!passes.empty()) {
        add_timings(group, time_interleaved(passes, schedule));
        report.groups.push_back(std::move(group));
    }
}

} // namespace jsonplug::bench
