#include "bench/tools.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <map>

using namespace jsonplug::test;
using jsonplug::Value;

namespace {

#if __has_include(<nlohmann/json.hpp>)
constexpr bool has_nlohmann = true;
#else
constexpr bool has_nlohmann = false;
#endif

Value json_in(const Workplace& here, const std::string& file) {
    return jsonplug::load(jsonplug::Config{})->deserialize<Value>(here.read(file));
}

} // namespace

TEST_CASE("every plugin and baseline agrees on the built-in workloads") {
    const Workplace here;
    const std::string name =
        GENERATE("records", "strings", "integers", "doubles", "floats", "escapes", "scripts",
                 "messages", "events", "tiny", "dynamic/value", "dynamic/document");
    const auto result = here.bench("--operation read,write --json out.json --workload " + name);
    INFO(result.out << result.err);
    CHECK(result.status == 0);
    const Value report = json_in(here, "out.json");
    CHECK(report["format_version"] == 1);
    CHECK(report["disagreements"].size() == 0);
    REQUIRE(report["groups"].size() == 2);
    for (const Value& group : report["groups"].array()) {
        CHECK(group["workload"] == name);
        CHECK(group["rows"].size() >= report["backends"].size());
        for (const Value& row : group["rows"].array()) {
            CHECK(row["declined"] == 0);
        }
    }
}

TEST_CASE("the micro benchmarks give their tables") {
    const auto result =
        Workplace().bench("--only builtin --workload escaping,registry,threads,scaling");
    CHECK(result.status == 0);
    CHECK_THAT(result.out, contains("a quarter escaped") && contains("find_type") &&
                               contains("reading with builtin") &&
                               contains("memory, 10x to 100x") && contains("| for_each_line"));
}

TEST_CASE("the forms of one job are compared with the plainest") {
    const auto result = Workplace().bench("--workload protocol,pretty,lines,ways");
    INFO(result.out << result.err);
    CHECK(result.status == 0);
    CHECK_THAT(result.out, contains("speed over compact writing") && contains("| read_lines") &&
                               contains("| read_array") && contains("| a variant by shape") &&
                               contains("| accessors") && contains("| Value::as"));
}

TEST_CASE("a way that reads other texts counts their bytes") {
    const Workplace here;
    REQUIRE(here.bench("--workload ways --json out.json").status == 0);
    const Value report = json_in(here, "out.json");
    std::map<std::string, std::uint64_t> bytes;
    for (const Value& group : report["groups"].array()) {
        bytes[group["operation"].as<std::string>()] = group["bytes"].as<std::uint64_t>();
    }
    CHECK(bytes.at("reading records of strings") != bytes.at("reading the text"));
}

TEST_CASE("a report has the answer, and says what the files were read as") {
    const Workplace here;
    here.write("data.jsonl", "{\"id\":1,\"tags\":[\"a\"]}\n{\"id\":2,\"share\":0.5}\n");
    const auto [way, words] =
        GENERATE(table<std::string, std::string>({{"value", "jsonplug::Value"},
                                                  {"document", "jsonplug::Document"},
                                                  {"typed", "typed structs"}}));
    const auto result =
        here.bench("data.jsonl --operation read,write --json out.json --html out.html --as " + way);
    INFO(result.out << result.err);
    CHECK(result.status == 0);
    CHECK_THAT(result.out, contains("\nFastest ") && contains("your config") &&
                               contains("read as " + words) && !contains("left out") &&
                               !contains("--as typed"));
    CHECK((result.out.find(" as nlohmann/json.\n") != std::string::npos) == has_nlohmann);
    const std::string page = here.read("out.html");
    CHECK(page.rfind("Fastest ") < page.find("<table"));
    CHECK_THAT(page, contains("read as " + words));
    CHECK(json_in(here, "out.json")["groups"][std::size_t{0}]["read_as"] == way);
}

TEST_CASE("the report on one file is short, compares the formats, and ends with the answer") {
    const Workplace here;
    here.write("data.json", "[1,2,3]");
    const std::string brief = here.bench("data.json").out;
    INFO(brief);
    CHECK(std::ranges::count(brief, '\n') <= 40);
    CHECK(brief.substr(brief.rfind('\n', brief.size() - 2)).starts_with("\nFastest "));
    // Four bytes, where JSON has seven.
    CHECK_THAT(brief, contains("| cbor    | 0.57 |") && contains("bson is left out") &&
                          !contains("allocs"));
    CHECK_THAT(here.bench("data.json --details").out, contains("allocs") && contains("read into"));
}

TEST_CASE("without a named config, --select writes one in the working folder") {
    const Workplace here;
    const std::filesystem::path shared = here.write("bin/plugins.toml", "version = 1 # shared\n");
    std::filesystem::copy_file(JSONPLUG_BENCH_TOOL, shared.parent_path() / "bench");
    here.write("mine/data.json", "[1]");
    const auto select_in = [&](const std::string& folder) {
        return here.run("unset JSONPLUG_CONFIG; cd " + folder +
                        " && ../bin/bench --quick --select ../mine/data.json");
    };
    const auto result = select_in("mine");
    INFO(result.err);
    CHECK_THAT(result.out, contains("mine/plugins.toml is new") && contains("JSONPLUG_CONFIG"));
    CHECK(here.read("mine/plugins.toml").starts_with("version = 1 # shared\n"));
    CHECK(select_in("bin").status == 2);
    CHECK(here.read("bin/plugins.toml") == "version = 1 # shared\n");
}

TEST_CASE("a library that cannot read a user's file is left out, which is no failure") {
    if (!has_nlohmann) {
        WARN("SKIPPED: nlohmann/json is not installed");
        return;
    }
    const Workplace here;
    here.write("data.json", "[1] // one");
    const auto result = here.bench("data.json --allow-comments --only builtin,nlohmann/json");
    CHECK(result.status == 0);
    CHECK_THAT(result.out,
               contains("nlohmann/json is left out for data.json") && contains("--as typed"));
}

TEST_CASE("an output replaces an earlier report and nothing else") {
    const Workplace here;
    here.write("data.json", "[1]");
    const std::string option = GENERATE("--json", "--html");
    const std::string run = "data.json --only builtin --operation read " + option;
    here.write("report", "");
    REQUIRE(here.bench(run + " report").status == 0);
    CHECK(here.bench(run + " report").status == 0);

    REQUIRE(here.run("ln -s mine link").status == 0);
    for (const std::string& content :
         {std::string(R"({"format_version":1})"), std::string("<!doctype html></html>\n"),
          std::string("\xff\xfe\0", 3), here.read("report") + "my notes"}) {
        here.write("mine", content);
        for (const std::string& arguments : {option + " mine", run + " link"}) {
            const auto result = here.bench(arguments);
            CHECK(result.status == 2);
            CHECK_THAT(result.err, contains("other than an earlier report"));
            CHECK(here.read("mine") == content);
        }
    }
}

TEST_CASE("a user's JSON Lines are timed line by line") {
    const Workplace here;
    here.write("log", "[1]\n\n[22]\n[333]");
    CHECK(here.bench("log --only builtin --json out.json").status == 0);
    const Value group = json_in(here, "out.json")["groups"][std::size_t{0}];
    CHECK(group["documents"] == 3);
    CHECK(group["bytes"] == 12);
}

TEST_CASE("a wrong plugin is reported, not timed, and never selected") {
    const Workplace here;
    here.write("plugins.toml", "version = 1\nbackend = 'wrong' # mine\nwriter = 'wrong'\n"
                               "[plugins.wrong]\npath = '" JSONPLUG_WRONG_PLUGIN "'\n");
    here.write("data.json", R"({"a":[1,2]})");
    const auto result = here.bench("data.json --select");
    CHECK(result.status == 1);
    CHECK_THAT(result.out, contains("wrong disagrees") && contains("another value at /a/1") &&
                               !contains("| wrong"));
    CHECK_THAT(here.read("plugins.toml"),
               !contains("'wrong'") && !contains("\"wrong\"") && contains("\" # mine\n"));
    CHECK(here.jsonplug("format data.json").out == "{\"a\":[1,2]}\n");
}

TEST_CASE("an unreadable or invalid file gets an error and leaves the config alone") {
    const Workplace here;
    here.write("good.json", "[1]");
    here.write("cut.json", "[1,");
    here.write("empty.jsonl", "\n");
    here.write("bad.jsonl", "[1]\n[x]\n");
    const auto [file, start] =
        GENERATE(table<std::string, std::string>({{"missing.json", "missing.json: "},
                                                  {".", ".: "},
                                                  {"cut.json", "cut.json:1:4: "},
                                                  {"empty.jsonl", "empty.jsonl: "},
                                                  {"bad.jsonl", "bad.jsonl:2:2: "}}));
    const std::string before = here.read("plugins.toml");
    const auto result = here.bench("--select good.json " + file);
    CHECK(result.status == 1);
    CHECK(result.err.starts_with(start));
    CHECK(here.read("plugins.toml") == before);
}

TEST_CASE("file names and versions stay text in every form of the report") {
    const Workplace here;
    here.add_wrong_plugin();
    here.write("<script>\"&\x1b\xff.json", R"({"a":[1,3]})");
    const auto result = here.bench("*.json --only wrong --html page.html --json out");
    CHECK(result.status == 0);
    CHECK_THAT(result.out, contains(R"(<script>"&\x1b\xff.json)"));
    CHECK_THAT(here.read("page.html"),
               contains("&#60;script&#62;&#34;&#38;") && !contains("<script") && !contains("<b>"));
    CHECK(json_in(here, "out")["groups"][std::size_t{0}]["workload"] ==
          R"(<script>"&\x1b\xff.json)");
}

TEST_CASE("a report never replaces an input") {
    const Workplace here;
    here.write("data.json", "[1]");
    CHECK(here.bench("data.json --json ./data.json").status == 2);
    CHECK(here.read("data.json") == "[1]");
}

TEST_CASE("a full disk under one output does not cost the others") {
    const Workplace here;
    here.write("data.json", "[1]");
    const auto result = here.bench("data.json --only builtin --json out.json >/dev/full");
    CHECK(result.status == 1);
    CHECK(result.err == "cannot write to standard output: No space left on device\n");
    CHECK(json_in(here, "out.json")["groups"].size() == 4);
}

TEST_CASE("an unknown workload or contender is refused, with the known ones") {
    const Workplace here;
    const auto workload = here.bench("--workload nothing");
    CHECK(workload.status == 2);
    CHECK_THAT(workload.err, contains("records"));
    const auto contender = here.bench("--only nothing");
    CHECK(contender.status == 2);
    CHECK_THAT(contender.err, contains("builtin"));
}
