// The example programs for a tool call and a telemetry log.
#include "core/everywhere.hpp"
#include "support/files.hpp"
#include "support/system.hpp"

namespace jsonplug::test {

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
    CHECK_THAT(run.out, contains("Ver:") && contains("Verão: São Paulo (12) Belém (3)") &&
                            contains(R"(calling with {"title":"Verão","transport":"ferry")"));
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
               contains(R"({"name":"boiler","price":19.90,"level":0.5})") &&
                   contains(R"({"name":"pump","price":0.10000000000000000001,"level":null})") &&
                   !contains("fan"));
    CHECK_THAT(run.err, contains("cut off"));
}

TEST_CASE("the example of a save file brings each version up to date") {
    const TemporaryFolder folder;
    const auto upgraded = [&](std::string_view text) {
        const auto file = folder.write("save.json", text);
        const auto run = run_command(run_words(SAVE_GAME) + ' ' + shell_word(file));
        return run.status == 0 ? file_content(file) : run.err;
    };
    const std::string latest = R"({
  "version": 2,
  "playerName": "Ann",
  "position": [1.23, 4.0, 0.0]
}
)";
    CHECK(upgraded(R"({"playerName": "Ann", "x": 1.2345, "y": 4})") == latest);
    CHECK(upgraded(latest) == latest);
    CHECK_THAT(upgraded(R"({"version": 3})"), contains("unknown tag 3; expected 1 or 2"));
}

} // namespace jsonplug::test
