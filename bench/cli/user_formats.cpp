#include "cli/user_formats.hpp"

#include "micro/micro.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"
#include "running/encoded.hpp"
#include "selection/ranking.hpp"

namespace jsonplug::cli {
namespace {

using namespace bench;

/// Throws Error unless the objects read back as they were.
void check_round_trip(const Encoded& encoded, const Reference& reference) {
    for (std::size_t i = 0; i < encoded.documents.size(); ++i) {
        const std::string difference = reference.check_read(i, encoded.read(i).get());
        if (!difference.empty()) {
            throw Error(ErrorCode::invalid_value, "it reads back " + difference);
        }
    }
}

} // namespace

void compare_formats_on(const Workload& workload, const Config& config, Report& report) {
    const std::string backend = Ranking(report, "read").fastest(config.backend).value_or("builtin");
    const Reference reference(config, workload);
    std::vector<std::unique_ptr<const Encoded>> all;
    for (const FormatInfo& format : list_formats(config)) {
        const bool is_json = format.name == "json";
        // Nobody takes YAML or TOML for their speed or size.
        if (format.is_text && !is_json) {
            continue;
        }
        try {
            auto encoded = std::make_unique<const Encoded>(
                printable(format.name),
                is_json ? load(with_backend(config, backend)) : load_format(format.name, config),
                workload, reference);
            check_round_trip(*encoded, reference);
            all.push_back(std::move(encoded));
        } catch (const Error& error) {
            report.notes.push_back(printable("The format " + format.name + " is left out for " +
                                             workload.name + ": " + error.message()));
            if (is_json) {
                return;
            }
        }
    }

    std::vector<Operation> operations;
    for (const auto& each : all) {
        operations.push_back(each->reading());
        operations.push_back(each->writing());
    }
    const auto json_bytes = static_cast<double>(all.front()->bytes);
    const std::vector<Samples> samples = time_interleaved(operations, schedule_of(report));
    const std::string table = printable(workload.name) + std::string(formats_over_json) + backend +
                              " (" + byte_size(json_bytes) + ")";
    for (std::size_t i = 1; i < all.size(); ++i) {
        const auto add = [&](const char* column, Ratio ratio) {
            report.comparisons.push_back({table, all[i]->name, column, ratio});
        };
        add("size", exactly(static_cast<double>(all[i]->bytes) / json_bytes));
        add("read speed", speed_ratio(samples[2 * i], samples[0]));
        add("write speed", speed_ratio(samples[2 * i + 1], samples[1]));
    }
}

} // namespace jsonplug::cli
