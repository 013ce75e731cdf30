// The example programs for a tool call and a telemetry log.
#include "core/everywhere.hpp"
#include "support/files.hpp"
#include "support/system.hpp"

namespace jsonplug::test {

using Catch::Matchers::Contains;

TEST_CASE(
    "the tool_call example has a schema that takes its arguments, and shows them as they come") {
    const std::string arguments =
        R"({"title": "Verão", "transport": "ferry", "stops": [)"
        R"({"city": "São Paulo", "nights": 12}, {"city": "Belém", "nights": 3}], "budget": null})";
    const auto whole = Value::parse(arguments);
    Value without_budget = whole;
    without_budget.erase("budget");
    Value with_more = whole;
    with_more["stops"][0]["hotel"] = true;
    const Value tool = Value::parse(run_command(run_words(TOOL_CALL) + " schema").out);
    const Array cases{Array{whole, true}, Array{without_budget, false}, Array{with_more, false}};
    CHECK(run_command(JSONPLUG_PYTHON " " +
                          shell_word(JSONPLUG_SOURCE_DIR "/tests/core/check_schema.py"),
                      builtin().serialize(Object{{"schema", tool["parameters"]}, {"cases", cases}}))
              .out == "3 agree\n");

    const auto run = run_command(run_words(TOOL_CALL), arguments);
    CHECK(run.err.empty());
    // The fifth piece ends inside the ã.
    CHECK_THAT(run.out, Contains("Ver:") && Contains("Verão: São Paulo (12) Belém (3)") &&
                            Contains(R"(calling with {"title":"Verão","transport":"ferry")"));
}

TEST_CASE("the telemetry_log example gives every whole reading of a log that is cut off") {
    const TemporaryFolder folder;
    const auto file = folder.path() / "log";
    const std::string command = run_words(TELEMETRY_LOG) + ' ' + shell_word(file);
    for (const char* reading : {" boiler 19.90 0.5", " pump 0.10000000000000000001", " fan 1 2"}) {
        REQUIRE(run_command(command + reading).err.empty());
    }
    resize_file(file, file_size(file) - 1);
    const auto run = run_command(command);
    CHECK_THAT(run.out,
               Contains(R"({"name":"boiler","price":19.90,"level":0.5})") &&
                   Contains(R"({"name":"pump","price":0.10000000000000000001,"level":null})") &&
                   !Contains("fan"));
    CHECK_THAT(run.err, Contains("cut off"));
}

} // namespace jsonplug::test
