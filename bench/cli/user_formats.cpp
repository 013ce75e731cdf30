#include "cli/user_formats.hpp"

#include "micro/micro.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"
#include "selection/ranking.hpp"

#include <deque>

namespace jsonplug::cli {
namespace {

using namespace bench;

/// A workload's objects in one format. Throws Error unless they read back as they were.
struct Encoded {
    Encoded(std::string format_name, std::shared_ptr<const JsonObjectSerializer> loaded,
            const Workload& workload, const Reference& reference)
        : name(std::move(format_name)), format(std::move(loaded)) {
        for (const void* object : reference.objects()) {
            const std::string& document =
                documents.emplace_back(format->serialize(workload.type, object));
            bytes += static_cast<double>(document.size());
            const std::string difference = reference.check_read(
                documents.size() - 1, format->deserialize(document, workload.type).get());
            if (!difference.empty()) {
                throw Error(ErrorCode::invalid_value, "it reads back " + difference);
            }
        }
        inputs.assign(documents.begin(), documents.end());
    }

    std::string name;
    std::shared_ptr<const JsonObjectSerializer> format;
    std::vector<std::string> documents;
    std::vector<Input> inputs;
    double bytes = 0;
};

} // namespace

void compare_formats_on(const Workload& workload, const Config& config, Report& report) {
    const std::string backend = Ranking(report, "read").fastest(config.backend).value_or("builtin");
    const Reference reference(config, workload);
    std::deque<Encoded> all;
    for (const FormatInfo& format : list_formats(config)) {
        const bool is_json = format.name == "json";
        // Nobody takes YAML or TOML for their speed or size.
        if (format.is_text && !is_json) {
            continue;
        }
        try {
            all.emplace_back(printable(format.name),
                             is_json ? load(with_backend(config, backend))
                                     : load_format(format.name, config),
                             workload, reference);
        } catch (const Error& error) {
            report.notes.push_back(printable("The format " + format.name + " is left out for " +
                                             workload.name + ": " + error.message()));
            if (is_json) {
                return;
            }
        }
    }

    std::vector<Operation> operations;
    for (const Encoded& each : all) {
        operations.emplace_back([&] { workload.read_all(*each.format, each.inputs); });
        operations.emplace_back([&, out = std::string()]() mutable {
            for (const void* object : reference.objects()) {
                each.format->serialize(workload.type, object, out);
            }
        });
    }
    const std::vector<Samples> samples = time_interleaved(operations, schedule_of(report));
    const std::string table = printable(workload.name) + std::string(formats_over_json) + backend +
                              " (" + byte_size(all.front().bytes) + ")";
    for (std::size_t i = 1; i < all.size(); ++i) {
        const auto add = [&](const char* column, Ratio ratio) {
            report.comparisons.push_back({table, all[i].name, column, ratio});
        };
        add("size", exactly(all[i].bytes / all.front().bytes));
        add("read speed", speed_ratio(samples[2 * i], samples[0]));
        add("write speed", speed_ratio(samples[2 * i + 1], samples[1]));
    }
}

} // namespace jsonplug::cli
