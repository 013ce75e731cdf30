#include "support/catch.hpp"
#include "test_plugins.hpp"

#include <jsonplug/conformance.hpp>

#include <algorithm>

namespace jsonplug::test {
namespace {

using namespace conformance;
using namespace std::chrono_literals;

Report check_with(const std::string& fault, const std::string& plugin = "broken_parser",
                  std::chrono::milliseconds timeout = 20s) {
    return check(test_plugin(plugin),
                 {.generated = 10, .timeout = timeout, .options = {{"fault", fault}}});
}

Failure failure_of(const Report& report, Fault fault) {
    INFO(report);
    REQUIRE_FALSE(report.passed());
    const auto found = std::ranges::find(report.failures, fault, &Failure::fault);
    REQUIRE(found != report.failures.end());
    CHECK_FALSE(found->advice.empty());
    return *found;
}

} // namespace

TEST_CASE("the kit passes the plugin that the broken ones are made from") {
    const Report report = check_with("none");
    INFO(report);
    CHECK(report.passed());
    CHECK(report.declines.empty());
    for (const CheckResult& result : report.checks) {
        const bool needs_more = result.name.starts_with("writer") || result.name == "direct";
        CHECK((result.cases == 0) == needs_more);
    }
}

TEST_CASE("the kit finds a plugin that misrounds") {
    const Failure failure = failure_of(check_with("misrounds"), Fault::wrong_number);
    CHECK(failure.input.size() == std::string_view("0.1").size());
    CHECK_THAT(failure.advice, contains("`number` event"));
}

TEST_CASE("the kit finds a plugin that accepts trailing text") {
    const Report report = check_with("accepts_trailing_text");
    CHECK(failure_of(report, Fault::accepts_trailing_text).input.size() == 2);
}

TEST_CASE("the kit finds a plugin that cuts text at a NUL") {
    CHECK(failure_of(check_with("cuts_at_nul"), Fault::wrong_text).input == R"("\u0000")");
}

TEST_CASE("the kit finds a plugin that accepts invalid UTF-8") {
    CHECK(failure_of(check_with("accepts_bad_utf8"), Fault::accepts_bad_text).input == "\"\x80\"");
}

TEST_CASE("the kit finds a plugin that reads one byte past the end") {
    CHECK(failure_of(check_with("reads_past_end"), Fault::outside_input).input.size() == 1);
}

TEST_CASE("the kit survives a crash and names its smallest input") {
    const Failure failure = failure_of(check_with("crashes"), Fault::crash);
    CHECK(failure.input == R"("\t")");
    CHECK_THAT(failure.problem, contains("Aborted"));
}

TEST_CASE("the kit survives a hang and names its input") {
    const Report report = check_with("hangs", "broken_parser", 2s);
    CHECK_THAT(failure_of(report, Fault::hang).input, contains(R"(\t)"));
    CHECK(report.checks.back().left_out == "the plugin hangs");
}

TEST_CASE("the kit fails a plugin that declines everything, and lists its fair declines") {
    const Report report = check_with("declines_everything");
    CHECK(failure_of(report, Fault::unfair_decline).input == "0");
    CHECK(std::ranges::count(report.declines, "an integer past 64 bits", &Decline::reason) == 1);
}

TEST_CASE("the kit reports what a plugin throws") {
    CHECK_THAT(failure_of(check_with("throws"), Fault::own_failure).problem, contains("no tabs"));
}

TEST_CASE("the kit finds a plugin that ignores stop") {
    CHECK(failure_of(check_with("ignores_stop"), Fault::ignores_stop).input == "null");
}

TEST_CASE("the kit finds a depth limit of the library's own") {
    const Failure failure = failure_of(check_with("limits_depth"), Fault::rejects_valid);
    CHECK(failure.input == std::string(33, '[') + std::string(33, ']'));
}

TEST_CASE("the kit finds scratch memory that calls share") {
    CHECK(failure_of(check_with("shares_scratch"), Fault::shared_state).check == "re-entry");
    CHECK(failure_of(check_with("shares_between_threads"), Fault::shared_state).check == "threads");
}

TEST_CASE("the kit finds a writer that loses digits, or leaves its buffer") {
    CHECK_THAT(failure_of(check_with("none", "broken_writer"), Fault::wrong_output).problem,
               contains("wrote "));
    const Report report = check_with("writer_overruns", "broken_writer");
    CHECK(failure_of(report, Fault::outside_output).input == R"("")");
}

TEST_CASE("the kit finds a direct extension that lies, or does nothing") {
    const Report lies = check_with("direct_lies", "broken_direct");
    CHECK(failure_of(lies, Fault::wrong_typed_result).check == "typed");
    const Report idle = check_with("none", "broken_direct");
    CHECK(failure_of(idle, Fault::idle_direct).check == "direct");
    CHECK(idle.failures.size() == 1);
}

#ifdef HAS_LIBCXX_PLUGINS
TEST_CASE("a plugin built with clang and libc++ passes the kit") {
    const Report report = check_with("none", "libcxx_parser");
    INFO(report);
    CHECK(report.passed());
    CHECK_THAT(report.plugin, contains("libc++"));
}
#endif

} // namespace jsonplug::test
