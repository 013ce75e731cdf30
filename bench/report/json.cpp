#include <jsonplug/bench/report.hpp>
#include <jsonplug/jsonplug.hpp>

namespace jsonplug::bench {

std::string to_json(const Report& report) {
    return load(Config{})->serialize(report, {.pretty = true}) + "\n";
}

} // namespace jsonplug::bench
