#include "report/text.hpp"
#include "running/machine.hpp"
#include "running/measure.hpp"
#include "selection/ranking.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/bench.hpp>
#include <jsonplug/document.hpp>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace jsonplug::bench {
namespace {

const char* read_as(Type type) {
    // By name, since another module may have its own descriptor of the same type.
    return type.name() == type_of<Value>().name()      ? "value"
           : type.name() == type_of<Document>().name() ? "document"
                                                       : "typed";
}

class Run {
public:
    Run(const Config& config, const Options& options) : config_(config), options_(options) {
        report_.quick = options.quick;
        report_.machine = describe_machine();
        report_.configured_backend = printable(config.backend);
        report_.configured_writer = printable(config.writer);
    }

    Report over(std::span<const Workload> workloads) && {
        find_backends(workloads);
        for (const Workload& workload : workloads) {
            if (workload.documents.empty()) {
                throw std::invalid_argument("the workload \"" + workload.name +
                                            "\" has no documents");
            }
            if (options_.on_progress) {
                options_.on_progress(printable(workload.name),
                                     static_cast<double>(&workload - workloads.data()) /
                                         static_cast<double>(workloads.size()));
            }
            time(workload);
        }
        for (const Group& group : report_.groups) {
            compare_with_baselines(group);
        }
        return std::move(report_);
    }

private:
    bool is_wanted(std::string_view name) const {
        return options_.contenders.empty() ||
               std::ranges::any_of(options_.contenders,
                                   [&](const auto& wanted) { return same_name(wanted, name); });
    }

    void find_backends(std::span<const Workload> workloads) {
        std::set<std::string> known;
        for (BackendInfo& backend : list_backends(config_)) {
            known.insert(backend.name);
            if (!is_wanted(backend.name)) {
                continue;
            }
            if (backend.problem.empty()) {
                backend.problem = problem_of_opening(backend.name);
            }
            report_.backends.push_back({printable(backend.name), printable(backend.library_version),
                                        printable(backend.problem)});
            if (backend.problem.empty()) {
                backends_.push_back(std::move(backend));
            }
        }
        for (const Workload& workload : workloads) {
            for (const Baseline& baseline : workload.baselines) {
                known.insert(baseline.name);
                libraries_.insert(baseline.library);
            }
        }
        for (const std::string& wanted : options_.contenders) {
            if (std::ranges::none_of(known,
                                     [&](const auto& name) { return same_name(wanted, name); })) {
                throw std::invalid_argument("there is no contender \"" + wanted + "\", only: " +
                                            joined({known.begin(), known.end()}, ", "));
            }
        }
    }

    /// A plugin that loads may still refuse its options.
    std::string problem_of_opening(const std::string& backend) const {
        try {
            load(with_backend(config_, backend));
            return {};
        } catch (const Error& error) {
            return error.message();
        }
    }

    void time(const Workload& workload) {
        const Contenders make(config_, workload);
        const Schedule schedule = schedule_of(report_);
        const auto group = [&](std::string operation, std::uint64_t bytes) {
            return Group{printable(workload.name),
                         std::move(operation),
                         workload.documents.size(),
                         bytes,
                         {},
                         read_as(workload.type)};
        };
        std::vector<Contender> readers;
        std::vector<Contender> reusing_readers;
        std::vector<Contender> writers;
        for (const BackendInfo& backend : backends_) {
            readers.push_back(make.reader(backend.name));
            reusing_readers.push_back(make.reusing_reader(backend.name));
            writers.push_back(make.writer(backend.name));
        }
        for (const Baseline& baseline : workload.baselines) {
            const bool wanted = is_wanted(baseline.name) || is_wanted(baseline.library);
            if (wanted && baseline.open_reader) {
                readers.push_back(make.reader(baseline));
            }
            if (wanted && baseline.reuses_tree && read_as(workload.type) != std::string("typed")) {
                reusing_readers.push_back(make.reader(baseline));
            }
            if (wanted && baseline.open_writer) {
                writers.push_back(make.writer(baseline));
            }
        }

        if (options_.read) {
            measure(group("read", make.read_bytes()), std::move(readers), schedule, report_);
        }
        if (options_.read_into) {
            measure(group("read into", make.read_bytes()), std::move(reusing_readers), schedule,
                    report_);
        }
        if (options_.write) {
            measure(group("write", make.written_bytes()), std::move(writers), schedule, report_);
        }
        for (const BackendInfo& backend : backends_) {
            const bool is_telling = same_name(backend.name, config_.backend) ||
                                    !backend.takes_span || !options_.contenders.empty();
            if (options_.inputs && workload.compare_inputs && is_telling &&
                !has_disagreed(report_, backend.name)) {
                measure(group("input to " + backend.name, make.read_bytes()),
                        make.inputs(backend.name, backend.takes_span), schedule, report_);
            }
        }
    }

    /// A plugin meets the baselines of its own library, or all of them if it has none.
    void compare_with_baselines(const Group& group) {
        const std::string job = group.operation == "read"    ? "Reading"
                                : group.operation == "write" ? "Writing"
                                                             : "Reading into a kept object";
        const std::string table = job + ": speed of a plugin over direct use of a library";
        for (const BackendInfo& backend : backends_) {
            const auto plugin = std::ranges::find(group.rows, backend.name, &Row::name);
            if (plugin == group.rows.end() || backend.name == "builtin" ||
                plugin->uses_core_writer) {
                continue;
            }
            for (const Row& baseline : group.rows) {
                if (baseline.baseline_of == backend.name ||
                    (!baseline.baseline_of.empty() && !libraries_.contains(backend.name))) {
                    report_.comparisons.push_back({table, backend.name + " / " + baseline.name,
                                                   group.workload,
                                                   speed_ratio(plugin->samples, baseline.samples)});
                }
            }
        }
    }

    const Config& config_;
    const Options& options_;
    std::vector<BackendInfo> backends_;
    /// The plugins whose library has a baseline.
    std::set<std::string> libraries_;
    Report report_;
};

} // namespace

Report run(const Config& config, std::span<const Workload> workloads, const Options& options) {
    return Run(config, options).over(workloads);
}

} // namespace jsonplug::bench
