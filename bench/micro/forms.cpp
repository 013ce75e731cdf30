#include "micro/forms.hpp"

#include "baselines/baselines.hpp"
#include "report/text.hpp"
#include "workloads/built_in.hpp"
#include "workloads/generators.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/streams.hpp>

#include <algorithm>
#include <array>
#include <sstream>

namespace jsonplug::bench {
namespace {

std::string row_name(const std::string& backend, const std::string& form) {
    return backend + ": " + form;
}

std::istream& rewound(std::istream& input) {
    input.clear();
    return input.seekg(0);
}

/// Reads the whole text as a range of records.
Contender record_reader(const Config& config, const std::string& backend, Layout layout,
                        const std::string& text, const std::vector<Record>& expected) {
    const auto open = [&config, backend] { return load(with_backend(config, backend)); };
    Contender contender;
    contender.json = open();
    contender.open = [open, layout, &text]() -> Operation {
        return [json = open(), layout, input = std::make_shared<std::istringstream>(text)] {
            for (const auto& record :
                 Records<Record>(RecordReader(*json, rewound(*input), layout))) {
                keep(record);
            }
        };
    };
    const auto input = std::make_shared<std::istringstream>(text);
    const auto reader = std::make_shared<RecordReader>(*contender.json, *input, layout);
    contender.check = [json = contender.json, input, reader, &expected](std::size_t i) {
        return reader->next<Record>().value().value() == expected[i] ? "" : "another value";
    };
    return contender;
}

/// Takes records as an application would, and keeps a sum that depends on their order.
struct Digest {
    void operator()(const Result<Record>& record) {
        sum = 31 * sum + static_cast<std::uint64_t>(record.value().id);
    }

    std::uint64_t sum = 0;
};

} // namespace

FormContest::FormContest(Group group, std::string table)
    : group_(std::move(group)), table_(std::move(table)) {
    group_.read_as = "typed";
}

void FormContest::add(const std::string& backend, const std::string& form, Contender contender) {
    contender.row.name = row_name(backend, form);
    contenders_.push_back(std::move(contender));
    entries_.push_back({backend, form});
}

void FormContest::add_baseline(Contender contender, const Config& config, const Report& report) {
    const bool has_all_backends = report.backends.size() == list_backends(config).size();
    if (has_all_backends ||
        std::ranges::count(report.backends, contender.row.baseline_of, &Backend::name) > 0) {
        contenders_.push_back(std::move(contender));
    }
}

void FormContest::run(Report& report) && {
    const std::size_t groups_before = report.groups.size();
    measure(group_, std::move(contenders_), schedule_of(report), report);
    if (report.groups.size() == groups_before) {
        return;
    }
    const std::vector<Row>& rows = report.groups.back().rows;
    const auto row_of = [&](const Entry& entry) {
        return std::ranges::find(rows, row_name(entry.backend, entry.form), &Row::name);
    };
    for (const Entry& entry : entries_) {
        const Entry& first = *std::ranges::find(entries_, entry.backend, &Entry::backend);
        if (&entry != &first && row_of(entry) != rows.end() && row_of(first) != rows.end()) {
            report.comparisons.push_back(
                {table_, entry.form, entry.backend,
                 speed_ratio(row_of(entry)->samples, row_of(first)->samples)});
        }
    }
}

std::vector<std::string> planning_backends(const Config& config, const Report& report) {
    const std::vector<std::string> sound = sound_backends(report);
    std::vector<std::string> planning;
    for (const BackendInfo& backend : list_backends(config)) {
        if (backend.has_direct && std::ranges::count(sound, backend.name) > 0) {
            planning.push_back(backend.name);
        }
    }
    return planning.empty() ? sound : planning;
}

void time_pretty(const Config& config, Report& report) {
    const Workload records = record_arrays(1, report.quick ? 250 : 1000);
    const Contenders make(config, records);
    FormContest contest({"pretty", "write pretty", 1, make.written_bytes(), {}},
                        "Pretty writing: speed over compact writing");
    for (const std::string& backend : planning_backends(config, report)) {
        contest.add(backend, "compact", make.writer(backend));
        contest.add(backend, "pretty", make.writer(backend, {.pretty = true}));
    }
    for (const Baseline& baseline : all_baselines().pretty) {
        contest.add_baseline(make.writer(baseline), config, report);
    }
    std::move(contest).run(report);
}

void time_lines(const Config& config, Report& report) {
    const std::size_t count = report.quick ? 1000 : 4000;
    const Workload records = record_documents(count);
    const std::vector<Record> expected = make_records(count);
    const std::string lines = joined(records.documents, "\n") + "\n";
    const std::string array = "[" + joined(records.documents, ",") + "]";
    const Contenders make(config, records);
    FormContest contest({"lines", "read records", count, make.read_bytes(), {}},
                        "Records from a stream: speed over one call each");
    for (const std::string& backend : planning_backends(config, report)) {
        contest.add(backend, "one call each", make.reader(backend));
        contest.add(backend, "read_lines",
                    record_reader(config, backend, Layout::lines, lines, expected));
        contest.add(backend, "read_array",
                    record_reader(config, backend, Layout::array, array, expected));
    }
    for (const Baseline& baseline : records.baselines) {
        if (baseline.open_reader) {
            contest.add_baseline(make.reader(baseline), config, report);
        }
    }
    std::move(contest).run(report);
}

void time_parallel_lines(const Config& config, Report& report) {
    std::istringstream input(
        joined(record_documents(report.quick ? 5'000 : 50'000).documents, "\n"));
    Schedule schedule = schedule_of(report);
    schedule.clock = Clock::wall;
    schedule.total_seconds /= 3;
    for (const std::string& backend : planning_backends(config, report)) {
        const auto json = load(with_backend(config, backend));
        const auto on_one = [&] {
            Digest digest;
            for (const Result<Record>& record : read_lines<Record>(*json, rewound(input))) {
                digest(record);
            }
            return digest.sum;
        };
        const auto on_two = [&] {
            Digest digest;
            for_each_line<Record>(*json, rewound(input), {.threads = 2}, digest);
            return digest.sum;
        };
        if (on_one() != on_two()) {
            report.disagreements.push_back(
                {backend, "threads", "for_each_line", 1, "other records"});
            continue;
        }
        const auto samples = time_interleaved(std::array<Operation, 2>{on_one, on_two}, schedule);
        report.comparisons.push_back({"JSON Lines on two threads: speed over read_lines",
                                      "for_each_line", backend,
                                      speed_ratio(samples[1], samples[0])});
    }
}

} // namespace jsonplug::bench
