// The `jsonplug` tool on other formats, on pipes, and on input that comes piece by piece.
#include "bench/tools.hpp"

#include <jsonplug/jsonplug.hpp>

using namespace jsonplug::test;
using namespace std::string_literals;

namespace {

/// Long enough to be read element by element. It lacks its closing bracket.
std::string start_of_large_array() {
    std::string text = "[";
    for (int i = 0; i < 2000; ++i) {
        text += R"({"text":")" + std::string(600, 'x') + R"(","a":[[],1]},)" + "\n";
    }
    return text + "null";
}

} // namespace

TEST_CASE("every command reads a file by its extension, and standard input as JSON") {
    const Workplace here;
    const std::string cbor = here.jsonplug("convert --to cbor", R"({"a":[1]})").out;
    CHECK(cbor == "\xa1\x61\x61\x81\x01");
    here.write("a.CBOR", cbor);
    CHECK(here.jsonplug("format a.CBOR").out == "{\"a\":[1]}\n");
    CHECK(here.jsonplug("format --from cbor", cbor).out == "{\"a\":[1]}\n");
    CHECK_THAT(here.jsonplug("verify a.CBOR").out, contains("backends agree"));
    CHECK_THAT(here.jsonplug("generate a.CBOR").out, contains("std::vector<std::int64_t> a;"));
    here.write("s.bson", here.jsonplug("convert --to bson", R"({"type":"boolean"})").out);
    CHECK_THAT(here.jsonplug("generate --schema s.bson").out, contains("using Root = bool;"));

    CHECK(here.jsonplug("format --from json a.CBOR").status == 1);
    CHECK(here.jsonplug("format --from nothing a.CBOR").status == 2);
    CHECK(here.jsonplug("format --lines a.CBOR").status == 2);
}

TEST_CASE("convert writes a record for each line of JSON Lines, and goes on after a bad one") {
    const Workplace here;
    CHECK(here.jsonplug("convert --to json", "[1]\n[ 2 ]\n").out == "[1]\n[2]\n");
    const auto result = here.jsonplug("convert --lines --to cbor", "[1]\n[x]\n[0]");
    CHECK(result.out == "\x81\x01\x81\x00"s);
    CHECK(result.status == 1);
    CHECK(result.err.starts_with("<stdin>:2:2: "));
}

TEST_CASE("a large array is formatted as a whole one would be") {
    const Workplace here;
    const std::string text = start_of_large_array() + "]";
    here.write("a.json", text);
    const auto json = jsonplug::load(jsonplug::Config{});
    const auto whole = json->deserialize<jsonplug::Value>(text);
    const auto [flags, options] = GENERATE(table<std::string, jsonplug::WriteOptions>(
        {{"", {}},
         {"--indent 0", {.indent = 0}},
         {"--pretty --sort-keys", {.pretty = true, .sort_keys = true}}}));
    const bool is_same =
        here.jsonplug("format a.json " + flags).out == json->serialize(whole, options) + "\n";
    CHECK(is_same);
    CHECK(here.jsonplug("format " + flags, "[" + std::string(2'000'000, ' ') + "]").out == "[]\n");
}

TEST_CASE("limits apply to each element of a large array") {
    const Workplace here;
    here.configure("[limits]\nmax_bytes = 1000\n");
    here.write("a.json", start_of_large_array() + "]");
    CHECK(here.jsonplug("format a.json").status == 0);
    CHECK_THAT(here.jsonplug("verify a.json").out, contains("agree on 2001 elements"));
}

TEST_CASE("an error in a large array has its whole path, and leaves the array open") {
    const auto result =
        Workplace().jsonplug("format", start_of_large_array() + ",{\"a\":1e999},2]");
    CHECK(result.status == 1);
    CHECK(result.err.starts_with("<stdin>:2001:11: "));
    CHECK_THAT(result.err, contains("(at /2001/a)"));
    CHECK(result.out.ends_with(",null\n"));
}

TEST_CASE("format --lines answers a line before the next one comes") {
    // The second line is sent only once the first has come back.
    const auto result = Workplace().run(
        "mkfifo back && { echo '[ 1 ]'; read -r line <back; echo \"[$line]\"; } | timeout 60 " +
        shell_word(JSONPLUG_TOOL) +
        " format --lines | { read -r line; echo \"$line\" >back; cat; }");
    CHECK(result.out == "[[1]]\n");
}
