#include "support/catch.hpp"

#include <jsonplug/bench/report.hpp>
#include <jsonplug/jsonplug.hpp>

namespace jsonplug::test {

TEST_CASE("a version 1 benchmark report opens whole") {
    const auto json = load(Config{});
    const auto report =
        json->read_file<bench::Report>(STORED_DIR "/report.json", {.refuse_unknown_keys = true});
    CHECK(report.format_version == 1);
    CHECK(report.groups.at(0).rows.at(0).name == "simdjson DOM");
    CHECK_THAT(to_summary(report), contains("simdjson / simdjson DOM"));
    CHECK_THAT(to_answer(report), contains("Fastest backend for reading: simdjson.\n"));
    CHECK(Value::from(report) == json->read_file<Value>(STORED_DIR "/report.json"));
}

} // namespace jsonplug::test
