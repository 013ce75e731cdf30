#include "report/files.hpp"

#include <jsonplug/bench/report.hpp>
#include <jsonplug/jsonplug.hpp>

namespace jsonplug::bench {

bool is_json_report(std::string_view text) {
    // With a further key it would also hold something of the user's.
    return load(Config{.backend = "builtin"})
        ->try_deserialize<Report>(text, {.refuse_unknown_keys = true})
        .has_value();
}

std::string to_json(const Report& report) {
    return load(Config{.backend = "builtin"})->serialize(report, {.pretty = true}) + "\n";
}

} // namespace jsonplug::bench
