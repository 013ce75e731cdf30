#include "micro/micro.hpp"
#include "running/reference.hpp"
#include "workloads/generators.hpp"

#include <jsonplug/nlohmann.hpp>

namespace jsonplug::bench {
namespace {

/// Each side also destroys the tree that it has read.
void compare(const std::string& name, const std::string& text, const Config& config,
             Report& report) {
    const auto tree = nlohmann::json::parse(text);
    std::vector<Operation> reads{[&] { keep(nlohmann::json::parse(text)); }};
    std::vector<Operation> writes{[&] { keep(tree.dump()); }};
    const std::vector<std::string> backends = sound_backends(report);
    for (const std::string& backend : backends) {
        const auto json = load(with_backend(config, backend));
        if (json->deserialize<nlohmann::json>(text) != tree ||
            nlohmann::json::parse(json->serialize(tree)) != tree) {
            throw Error(ErrorCode::backend_failure,
                        ("the backend " + backend + " and nlohmann/json differ on ").append(name));
        }
        reads.emplace_back([&text, json] { keep(json->deserialize<nlohmann::json>(text)); });
        writes.emplace_back([&tree, json] { keep(json->serialize(tree)); });
    }
    const auto add_table = [&](const char* table, const std::vector<Operation>& operations) {
        const auto samples = time_interleaved(operations, schedule_of(report));
        for (std::size_t i = 0; i < backends.size(); ++i) {
            report.comparisons.push_back(
                {table, backends[i], name, speed_ratio(samples[i + 1], samples[0])});
        }
    };
    add_table("Reading into nlohmann::json: speed over its own parse", reads);
    add_table("Writing nlohmann::json: speed over its own dump", writes);
}

} // namespace

void nlohmann_bridge(const Config& config, Report& report) {
    const auto builtin = load(Config{.backend = "builtin"});
    const std::size_t count = report.quick ? 20 : 300;
    compare("records", builtin->serialize(make_records(count)), config, report);
    compare("articles", builtin->serialize(make_articles(count / 10)), config, report);
    compare("tracks", builtin->serialize(make_tracks(count / 10)), config, report);
}

} // namespace jsonplug::bench
