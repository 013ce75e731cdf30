#include "reading.hpp"

namespace jsonplug::test {
namespace durations {

struct Limited {
    std::chrono::seconds wait{};
};
constexpr auto jsonplug_rules(For<Limited>) {
    return rule::rules(rule::field<&Limited::wait>.max(60));
}

} // namespace durations

using namespace std::chrono;

TEST_CASE("a duration reads a text with units") {
    const std::string name = GENERATE("json", "yaml");
    CHECK(read_as<std::vector<milliseconds>>(
              name, R"(["90s", "250ms", "1h30m", "1h 30min", "1.5s", "-2d", "3000us", 7])") ==
          "[90000,250,5400000,5400000,1500,-172800000,3,7]");
    CHECK(read_as<duration<double>>(name, R"("250ms")") == "0.25");
    CHECK(read_as<duration<int, std::ratio<1, 3>>>(name, R"("2s")") == "6");
    CHECK(read_as<nanoseconds>(name, R"("9223372036.854775807s")") == "9223372036854775807");
    CHECK(read_as<std::map<std::string, minutes>>("toml", "a = '2h'") == R"({"a":120})");
    CHECK(read_as<minutes>("yaml", "2h") == "120");
}

TEST_CASE("a duration is not cut, and keeps its range and its bounds") {
    CHECK_THAT(reason_for<seconds>("json", R"("1500ms")"), contains("would be cut"));
    CHECK(read_as<nanoseconds>("json", R"("300000d")") == "out_of_range  1:1");
    CHECK(read_as<seconds>("json", '"' + repeated("9", 60) + "s\"") == "out_of_range  1:1");
    CHECK(read_as<duration<unsigned>>("json", R"("-1s")") == "out_of_range  1:1");
    CHECK(read_as<durations::Limited>("yaml", "wait: 1m") == R"({"wait":60})");
    CHECK_THAT(reason_for<durations::Limited>("yaml", "wait: 2m"), contains("to 60, found 120"));
    for (const std::string text : {"", "s", "5 s", "1h30", "1.s", "5x", "1h ", "1h-5m"}) {
        CHECK_THAT(reason_for<seconds>("json", '"' + text + '"'), contains("a duration like"));
    }
}

TEST_CASE("a text with units is a duration only where nothing else takes it") {
    CHECK(read_as<std::variant<seconds, std::string>>("json", R"("5m")") == R"("5m")");
    CHECK(read_as<std::variant<seconds, std::string>>("yaml", "5m") == R"("5m")");
    CHECK(read_as<std::variant<bool, seconds>>("json", R"("5m")") == "300");
}

} // namespace jsonplug::test
