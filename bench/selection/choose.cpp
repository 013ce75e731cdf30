#include "selection/ranking.hpp"

#include <jsonplug/bench/selection.hpp>

#include <stdexcept>

namespace jsonplug::bench {
namespace {

std::string choose_for(const Report& report, const std::string& operation,
                       const std::string& current) {
    const auto backend = Ranking(report, operation).fastest(current);
    if (!backend) {
        throw std::invalid_argument("the report has no backend that was timed on " + operation);
    }
    return *backend;
}

} // namespace

Selection choose(const Report& report, const Config& config) {
    Selection selection;
    selection.backend = choose_for(report, "read", config.backend);
    selection.writer =
        choose_for(report, "write",
                   config.writer.empty() ? default_writer(report, config.backend) : config.writer);
    selection.names_writer = selection.writer != default_writer(report, selection.backend);
    return selection;
}

} // namespace jsonplug::bench
