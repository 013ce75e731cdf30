#include "measurement/allocations.hpp"
#include "measurement/timing.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <jsonplug/bench.hpp>

#include <cstdlib>
#include <numeric>

using namespace jsonplug;
using test::contains;

namespace own {

struct Order {
    std::vector<int> a;
};

} // namespace own

namespace {

Config with_wrong_plugin() {
    return {.plugins = {{"wrong", {.path = JSONPLUG_WRONG_PLUGIN}}}};
}

bench::Row taking(const std::string& name, double seconds, double noise = 0) {
    bench::Row row;
    row.name = name;
    row.uses_core_writer = name == "builtin";
    for (int round = 0; round < 11; ++round) {
        row.samples.push_back(seconds + noise * (round % 3 - 1));
    }
    return row;
}

bench::Report report_of(const std::vector<bench::Row>& rows) {
    bench::Report report;
    report.groups = {{"w", "read", 1, 1, rows}, {"w", "write", 1, 1, rows}};
    for (bench::Row& row : report.groups.front().rows) {
        row.uses_core_writer = false;
    }
    return report;
}

} // namespace

TEST_CASE("allocations are counted through new, malloc and calloc, with their peak") {
    const auto counted = bench::count_allocations([] {
        for (int i = 0; i < 3; ++i) {
            bench::keep(std::vector<char>(10'000));
        }
        void* block = std::malloc(100);
        bench::keep(block);
        std::free(block);
        block = std::calloc(2, 100);
        bench::keep(block);
        std::free(block);
    });
    CHECK(counted.count == 5);
    CHECK(counted.bytes == 30'300);
    CHECK(counted.peak_bytes >= 10'000);
    CHECK(counted.peak_bytes < 11'000);
}

TEST_CASE("a ratio is paired, so that what slows both sides cancels") {
    const bench::Samples contender{1, 5, 1, 9, 1, 1, 7, 1, 1};
    const auto ratio = bench::speed_ratio(contender, {2, 10, 2, 18, 2, 2, 14, 2, 200});
    CHECK(ratio.median == 2);
    CHECK(ratio.high == 2);
    CHECK_FALSE(ratio.is_tie());
}

TEST_CASE("the interval of 31 rounds runs from the 10th ratio to the 22nd") {
    bench::Samples reference(31);
    std::iota(reference.begin(), reference.end(), 1);
    const auto ratio = bench::speed_ratio(bench::Samples(31, 1), reference);
    CHECK(std::tuple(ratio.low, ratio.median, ratio.high) == std::tuple(10, 16, 22));
}

TEST_CASE("an application's own type is timed on the backends that agree") {
    const std::vector workloads{
        bench::workload_from_objects<own::Order>("orders", {{{1, 3}}, {{1, 2}}})};
    const auto report = bench::run(with_wrong_plugin(), workloads,
                                   {.quick = true, .contenders = {"builtin", "Wrong"}});

    REQUIRE(report.disagreements.size() == 3);
    CHECK(report.disagreements[0].contender == "wrong");
    CHECK(report.disagreements[0].document == 2);
    CHECK(report.disagreements[0].difference == "another value at /a/1");
    REQUIRE(report.groups.size() == 4);
    REQUIRE(report.groups[0].rows.size() == 1);
    CHECK(report.groups[0].rows[0].allocations >= 1);
    CHECK(report.groups[1].rows[0].allocations < report.groups[0].rows[0].allocations);
    CHECK_THAT(to_tables(report),
               contains("orders: read (2 documents of 11 B)") && contains("byte span"));
}

TEST_CASE("what core did in a plugin's place is reported") {
    Config config = with_wrong_plugin();
    config.plugins["wrong"].options["only"] = "writing";
    const std::vector workloads{
        bench::workload_from_json<own::Order>("orders", {R"({"a":[1,3]})"})};
    const auto report = bench::run(config, workloads, {.quick = true, .contenders = {"wrong"}});
    CHECK_THAT(to_tables(report), contains("1 declined; core took over 100% of the bytes"));
}

TEST_CASE("shadow mode catches the wrong plugin, and the caller gets the right value") {
    Config config = with_wrong_plugin();
    std::string path;
    config.shadow = {"wrong", 1, [&](const ShadowReport& report) { path = report.path; }};
    CHECK(load(config)->deserialize<own::Order>(R"({"a":[1,2]})").a == std::vector{1, 2});
    CHECK(path == "/a/1");
}

TEST_CASE("the fastest backend is chosen, but never a baseline or one that disagreed") {
    bench::Row baseline = taking("direct", 1);
    baseline.baseline_of = "slow";
    auto report = report_of({taking("cheat", 1), baseline, taking("fast", 2), taking("slow", 3)});
    report.disagreements.push_back({"cheat", "another workload", "read into", 1, "another value"});
    const auto selection = bench::choose(report, {.backend = "slow"});
    CHECK(selection.backend == "fast");
    CHECK(selection.writer == "fast");
    CHECK_FALSE(selection.names_writer);
}

TEST_CASE("where structs were timed, they alone choose the writer") {
    auto report = report_of({taking("builtin", 1), taking("planned", 9)});
    report.groups[0].read_as = report.groups[1].read_as = "value";
    report.groups.push_back(
        {"structs", "write", 1, 1, {taking("planned", 1), taking("builtin", 3)}, "typed"});
    const auto selection = bench::choose(report, {.backend = "builtin"});
    CHECK(selection.backend == "builtin");
    CHECK(selection.writer == "planned");
}

TEST_CASE("the answer gives the gain over the config and over nlohmann/json") {
    bench::Row baseline = taking("nlohmann/json", 8);
    baseline.baseline_of = "nlohmann";
    auto report = report_of({taking("fast", 1), taking("slow", 2.5), baseline});
    report.configured_backend = "slow";
    report.configured_writer = "fast";
    CHECK(to_answer(report) == "Fastest reader: fast, 2.50 times as fast as your config's slow and "
                               "8.00 times as fast as nlohmann/json.\n"
                               "Fastest writer: fast, already the choice of your config and "
                               "8.00 times as fast as nlohmann/json.\n");
}

TEST_CASE("where a baseline is faster, the answer claims only the fastest backend") {
    bench::Row baseline = taking("direct", 1);
    baseline.baseline_of = "fast";
    const std::string answer = to_answer(report_of({baseline, taking("fast", 2)}));
    CHECK_THAT(answer, contains("direct, used directly, is 2.00 times as fast as fast.") &&
                           contains("Fastest backend for reading: fast") &&
                           !contains("Fastest reader"));
}

TEST_CASE("a tie keeps the current choice") {
    const auto report = report_of({taking("a", 1), taking("b", 1.1, 0.2), taking("builtin", 1.01)});
    const auto selection = bench::choose(report, {.backend = "B", .writer = "builtin"});
    CHECK(selection.backend == "b");
    CHECK(selection.writer == "builtin");
    CHECK(selection.names_writer);
}

TEST_CASE("writing a selection keeps every other byte of the config") {
    const auto [before, after] = GENERATE(table<std::string, std::string>({
        {"# backend = \"x\"\nversion = 1\n  backend='old'  # why\n\n[limits]\nmax_depth = 9\n",
         "# backend = \"x\"\nversion = 1\n  backend=\"r\"  # why\nwriter = "
         "\"w\"\n\n[limits]\nmax_depth = 9\n"},
        {"\xef\xbb\xbfwriter = \"old\"\r\nversion = 1\r\n",
         "\xef\xbb\xbfwriter = \"w\"\r\nversion = 1\r\nbackend = \"r\"\r\n"},
        {"version = 1", "version = 1\nbackend = \"r\"\nwriter = \"w\"\n"},
        {"version = 1\n\"backend\" = '''\nold'''\nwriter = 'old'\n",
         "version = 1\n\"backend\" = \"r\"\nwriter = \"w\"\n"},
        {"version = 1\n[plugins.p.options]\nbackend = 'x'\n",
         "version = 1\nbackend = \"r\"\nwriter = \"w\"\n[plugins.p.options]\nbackend = 'x'\n"},
    }));
    const test::TemporaryFolder folder;
    const auto file = folder.write("plugins.toml", before);
    CHECK(bench::write_selection(file, {"r", "w", true}));
    CHECK(test::file_content(file) == after);
    CHECK_FALSE(bench::write_selection(file, {"R", "w", true}));
}

TEST_CASE("a broken config is not rewritten") {
    const test::TemporaryFolder folder;
    const auto file = folder.write("plugins.toml", "backend = ");
    CHECK_THROWS_AS(bench::write_selection(file, {"r", "r", false}), Error);
    CHECK(test::file_content(file) == "backend = ");
}
