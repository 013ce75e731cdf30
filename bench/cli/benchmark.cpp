#include "cli/benchmark.hpp"

#include "cli/outputs.hpp"
#include "cli/own_config.hpp"
#include "cli/user_files.hpp"
#include "cli/user_formats.hpp"
#include "micro/micro.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"
#include "workloads/built_in.hpp"

#ifdef JSONPLUG_BENCH_SEARCH
#include "search/search_benchmark.hpp"
#endif

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

namespace jsonplug::cli {
namespace {

using bench::Workload;

/// One line on a terminal, which is gone at the end. Elsewhere it shows nothing.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { draw(""); }

    void show(std::string_view label, double done) const {
        constexpr std::size_t width = 30;
        const auto filled = static_cast<std::size_t>(done * width);
        // With wrapping off, a long label cannot spill into a second line.
        draw("\x1b[?7l[" + std::string(filled, '#') + std::string(width - filled, '.') + "] " +
             std::string(label) + "\x1b[?7h");
    }

private:
    static void draw(const std::string& line) {
        if (is_terminal(stderr)) {
            std::fprintf(stderr, "\r\x1b[K%s", line.c_str());
        }
    }
};

/// Left alone, glibc hands memory back and faults it in again, depending on what ran before. One
/// contender would then pay for another.
void steady_the_heap() {
#ifdef __GLIBC__
    ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
    ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}

bool includes(const std::vector<std::string>& filter, std::string_view name) {
    return filter.empty() || std::ranges::count(filter, name) > 0;
}

/// "dynamic" for "dynamic/value".
std::string family_of(const Workload& workload) {
    return workload.name.substr(0, workload.name.find('/'));
}

std::vector<Workload> wanted_built_ins(const std::vector<std::string>& wanted, bool quick) {
    auto workloads = bench::built_in_workloads(bench::test_data_folder(), quick);
    std::vector<std::string> known;
    for (const Workload& workload : workloads) {
        if (family_of(workload) != workload.name &&
            (known.empty() || !known.back().starts_with(family_of(workload)))) {
            known.push_back(family_of(workload));
        }
        known.push_back(workload.name);
    }
    for (const auto& micro : bench::micro_benchmarks) {
        known.emplace_back(micro.name);
    }
    for (const std::string& name : wanted) {
        if (!includes(known, name)) {
            throw std::invalid_argument("there is no workload \"" + name +
                                        "\", only: " + bench::joined(known, ", "));
        }
    }
    std::erase_if(workloads, [&](const Workload& each) {
        return !includes(wanted, each.name) && !includes(wanted, family_of(each));
    });
    return workloads;
}

/// For files, the tool prints only what answers the question, unless it is asked for more.
bool is_brief(const BenchmarkRequest& request) {
    const auto is_plain = [](const std::string& each) { return each == "read" || each == "write"; };
    return !request.files.empty() && !request.details && !request.summary &&
           std::ranges::all_of(request.operations, is_plain);
}

bench::Report run_all(const Config& config, const BenchmarkRequest& request,
                      const std::vector<Workload>& workloads) {
    const bool wants_micro =
        !request.workloads.empty() ||
        (request.files.empty() && request.operations.empty() && !request.select);
    std::vector<bench::MicroBenchmark> micros;
    std::ranges::copy_if(
        bench::micro_benchmarks, std::back_inserter(micros),
        [&](const auto& micro) { return wants_micro && includes(request.workloads, micro.name); });

    const bool wants_formats =
        !request.files.empty() && request.operations.empty() && request.contenders.empty();
    const bool shows_all =
        !is_brief(request) || !request.json_file.empty() || !request.html_file.empty();

    const ProgressBar bar;
    const auto steps =
        static_cast<double>(workloads.size() * (wants_formats ? 2 : 1) + micros.size());
    auto done = static_cast<double>(workloads.size());
    auto report = bench::run(
        config, workloads,
        {.quick = request.quick,
         .read = includes(request.operations, "read"),
         .read_into = shows_all && includes(request.operations, "into") &&
                      !(request.quick && request.files.empty() && request.operations.empty()),
         .write = includes(request.operations, "write"),
         .inputs = shows_all && includes(request.operations, "input"),
         .contenders = request.contenders,
         .on_progress = [&](std::string_view name, double share) {
             bar.show(name, share * done / steps);
         }});
    for (const auto& micro : micros) {
        bar.show(micro.name, done++ / steps);
        micro.run(config, report);
    }
    for (const Workload& workload :
         std::span(workloads).first(wants_formats ? workloads.size() : 0)) {
        bar.show("formats", done++ / steps);
        compare_formats_on(workload, config, report);
    }
    return report;
}

/// The writers' speeds on Value or Document say little about structs, which programs mostly write.
void add_writing_of_structs(Config config, bool quick, bench::Report& report) {
    config.limits = {};
    config.read = {};
    auto workloads = bench::built_in_workloads(std::nullopt, true);
    std::erase_if(workloads, [](const Workload& each) {
        return !includes({"records", "strings", "integers", "doubles"}, each.name);
    });
    for (Workload& workload : workloads) {
        workload.baselines.clear();
    }
    const bench::Report structs = bench::run(
        config, workloads, {.quick = quick, .read = false, .read_into = false, .inputs = false});
    std::ranges::copy(structs.groups, std::back_inserter(report.groups));
    std::ranges::copy(structs.disagreements, std::back_inserter(report.disagreements));
}

void select(bench::Report report, const Config& config, const OwnConfig& own) {
    const bool has_structs = std::ranges::any_of(report.groups, [](const bench::Group& group) {
        return group.operation == "write" && group.read_as == "typed";
    });
    if (!has_structs) {
        add_writing_of_structs(config, report.quick, report);
    }
    const std::string outcome = own.write(bench::choose(report, config));
    print((has_structs ? "" : "The writer to select was found by timing the built-in structs.\n") +
          outcome);
}

} // namespace

Status benchmark(const Config& config, const BenchmarkRequest& request) {
    check_outputs(config, request);
    const auto own_config =
        request.select ? std::optional(OwnConfig(config, request.names_config)) : std::nullopt;
    steady_the_heap();
    std::vector<Workload> workloads;
    if (request.files.empty()) {
        workloads = wanted_built_ins(request.workloads, request.quick);
    } else if (const Status status = add_user_files(config, request, workloads);
               status != success) {
        return status;
    }
    bench::Report results = run_all(config, request, workloads);
    if (!request.files.empty() && !request.read_as) {
        results.notes.emplace(
            results.notes.begin(),
            "Backends differ far more on structs: to time those, add --as typed.");
    }

    // One output that fails does not cost the others.
    Status status = results.disagreements.empty() ? success : failure;
    const auto attempt = [&](bool wanted, const auto& output) {
        try {
            if (wanted) {
                output();
            }
        } catch (const Error& error) {
            status = std::max(status, report(error));
        }
    };
    attempt(true, [&] {
        print((is_brief(request)
                   ? to_overview(results)
                   : (request.summary ? "" : to_tables(results)) + to_summary(results)) +
              to_answer(results));
    });
    attempt(!request.json_file.empty(), [&] { write_report(request.json_file, to_json(results)); });
    attempt(!request.html_file.empty(), [&] { write_report(request.html_file, to_html(results)); });
    attempt(request.select, [&] { select(results, config, *own_config); });
    return status;
}

Status benchmark_search([[maybe_unused]] const Config& config, [[maybe_unused]] bool quick) {
#ifdef JSONPLUG_BENCH_SEARCH
    steady_the_heap();
    std::ostringstream text;
    const int status = bench::run_search_benchmark(config, quick, text);
    print(text.view());
    return static_cast<Status>(status);
#else
    throw std::invalid_argument("this build has no jsonplug::search");
#endif
}

} // namespace jsonplug::cli
