#include "bench/tools.hpp"

using namespace jsonplug::test;

TEST_CASE("list marks the selected backend and names the config") {
    const Workplace here;
    here.add_wrong_plugin();
    const auto result = here.jsonplug("list");
    CHECK(result.status == 0);
    CHECK_THAT(result.out, contains("* builtin") && contains("  wrong ") && contains("<b>0</b>") &&
                               contains("plugins.toml"));
}

TEST_CASE("list still lists when the selected backend is unknown") {
    const Workplace here;
    here.write("plugins.toml", "version = 1\nbackend = \"nothing\"\n");
    const auto result = here.jsonplug("list");
    CHECK(result.status == 2);
    CHECK_THAT(result.out, contains("builtin"));
    CHECK_THAT(result.err, contains("plugins.toml:2") && contains("nothing"));
}

TEST_CASE("format gives the same text through every way in") {
    const std::string way = GENERATE("string", "bytes", "chars", "stream");
    const auto result = Workplace().jsonplug("format --stats --input " + way,
                                             " {\"b\" : [1, 2.5, \"é\"], \"a\":null}\r\n");
    CHECK(result.status == 0);
    CHECK(result.out == "{\"b\":[1,2.5,\"é\"],\"a\":null}\n");
    CHECK(result.err == "backend=builtin declined=0\n");
}

TEST_CASE("format indents, and takes another backend") {
    const Workplace here;
    here.add_wrong_plugin();
    CHECK(here.jsonplug("format --pretty", "[1]").out == "[\n  1\n]\n");
    CHECK(here.jsonplug("format --backend nothing").err.starts_with("--backend: unknown backend"));
    CHECK(here.jsonplug("format --backend wrong", "[1]").out == "{\"a\":[1,3]}\n");
}

TEST_CASE("a data error has its file, line, column and a caret") {
    const Workplace here;
    here.write("bad.json", "[1,\n 2, x]");
    const auto result = here.jsonplug("format bad.json");
    CHECK(result.status == 1);
    CHECK(result.out.empty());
    CHECK(result.err.starts_with("bad.json:2:5: "));
    CHECK_THAT(result.err, contains(" 2, x]\n") && contains("    ^\n"));
}

TEST_CASE("the error in a line of megabytes stays short") {
    const auto result =
        Workplace().jsonplug("format", "[\"" + std::string(2'000'000, 'a') + "\x1b\"]");
    CHECK(result.err.starts_with("<stdin>:1:2000003: "));
    CHECK(result.err.size() < 1000);
    CHECK_THAT(result.err, !contains("\x1b"));
}

TEST_CASE("format has a flag for each way of writing") {
    const Workplace here;
    const std::string input = R"({"é":1.0,"a":[]})";
    CHECK(here.jsonplug("format --indent 1 --sort-keys --ascii", input).out ==
          "{\n \"a\": [],\n \"\\u00e9\": 1.0\n}\n");
    CHECK(here.jsonplug("format --canonical", input).out == "{\"a\":[],\"é\":1}\n");
    CHECK(here.jsonplug("format --canonical", "9007199254740993").status == 1);
    CHECK(here.jsonplug("format --canonical --pretty", input).status == 2);
    CHECK(here.jsonplug("format --indent -1", input).status == 2);
}

TEST_CASE("format --lines goes on after a bad line") {
    const auto result = Workplace().jsonplug("format --lines", "[1]\r\n\r\n  [2,x]\n[3]");
    CHECK(result.status == 1);
    CHECK(result.out == "[1]\n[3]\n");
    CHECK(result.err.starts_with("<stdin>:3:6: "));
}

TEST_CASE("what only passes for JSON Lines gets a note on the cause") {
    const Workplace here;
    CHECK_THAT(here.jsonplug("format --lines", "[\r\n  1\r\n]\r\n").err,
               contains("indented document"));
    for (const char* array : {"[1,\n2]\n[3]", "[{\"a\":1}\n,{\"a\":2}]\n[3]", "[\"]\",\n1]\n[3]"}) {
        const auto result = here.jsonplug("format --lines", array);
        CHECK(result.status == 1);
        CHECK(result.out == "[3]\n");
        CHECK(result.err.starts_with("<stdin>:1:1: this is one document that spans lines 1 to 2"));
        CHECK_THAT(result.err, !contains("cut off"));
    }
    CHECK_THAT(here.jsonplug("format --lines", "[1]\r[2]\r").err, contains("CR alone"));
}

TEST_CASE("the tools read UTF-16 and byte order marks") {
    using namespace std::string_literals;
    const Workplace here;
    const std::string arguments = GENERATE("format", "format --lines");
    CHECK(here.jsonplug(arguments, "\xff\xfe[\0\"\0\xe9\0\"\0]\0\r\0\n\0"s).out == "[\"é\"]\n");
    CHECK(here.jsonplug(arguments, "\xef\xbb\xbf[1]").out == "[1]\n");
}

TEST_CASE("flags switch the read options on") {
    const Workplace here;
    CHECK(here.jsonplug("format", "[1,/* two */]").status == 1);
    CHECK(here.jsonplug("format --allow-comments --allow-trailing-commas", "[1,/* two */]").out ==
          "[1]\n");
    CHECK(here.jsonplug("format", R"({"a":1,"a":2})").out == "{\"a\":1,\"a\":2}\n");
    CHECK(here.jsonplug("format --canonical", R"({"a":1,"a":2})").status == 1);
    CHECK(here.jsonplug("format --canonical --allow-repeated-keys", R"({"a":1,"a":2})").out ==
          "{\"a\":2}\n");
    CHECK(here.jsonplug("format", "[1.50, 1e-400, -0, 1E2]").out == "[1.50,1e-400,-0,1E2]\n");
    CHECK(here.jsonplug("format --refuse-repeated-keys", R"({"a":1,"a":2})").status == 1);
}

TEST_CASE("paths may have spaces, commas and other scripts") {
    const Workplace here;
    const auto file = shell_word(here.write("мои данные/表, 1.json", "[1]"));
    const auto config = shell_word(here.write("мои данные/a b.toml", "version = 1\n"));
    CHECK(here.jsonplug("format " + file + " --config " + config).out == "[1]\n");
    CHECK(here.jsonplug("--config " + config + " verify " + file).status == 0);
}

TEST_CASE("a folder or a missing file is named, with the cause") {
    const Workplace here;
    here.write("folder/a.json", "1");
    const std::string command = GENERATE("format", "format --lines", "verify");
    const auto folder = here.jsonplug(command + " folder");
    CHECK(folder.status == 1);
    CHECK(folder.err.starts_with("folder: "));
    CHECK_THAT(folder.err.substr(8), contains("directory") || contains("folder"));
    const auto missing = here.jsonplug(command + " missing.json");
    CHECK(missing.status == 1);
    CHECK_THAT(missing.err, contains("missing.json: ") && contains("No such file"));
}

TEST_CASE("a full disk is an error") {
    const std::string command = GENERATE("format", "format --lines", "verify -", "list", "--help");
    const auto result = Workplace().jsonplug(command + " >/dev/full", "[1]");
    CHECK(result.status == 1);
    CHECK(result.err == "cannot write to standard output: No space left on device\n");
}

TEST_CASE("a closed pipe ends even an endless input quietly") {
    const auto result = Workplace().run("yes '[1]' 2>/dev/null | (" + shell_word(JSONPLUG_TOOL) +
                                        " format --lines; echo $? >&2) | head -n 1");
    CHECK(result.out == "[1]\n");
    CHECK(result.err == "0\n");
}

TEST_CASE("bad usage, config and plugins give status 2") {
    const std::string arguments =
        GENERATE("", "frobnicate", "verify", "format a b", "format --input pigeon",
                 "format --backend nothing", "list --config missing.toml", "list --config ''");
    const auto result = Workplace().jsonplug(arguments, "1");
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK_FALSE(result.err.empty());
}

TEST_CASE("verify says that all agree, on JSON and on JSON Lines") {
    const Workplace here;
    here.write("one.json", "{\"a\":\n[1,-0.0,\"\\u00e9\"]}");
    here.write("many.txt", "{\"a\":1}\n{\"a\":2}\n");
    const auto result = here.jsonplug("verify one.json many.txt");
    CHECK(result.status == 0);
    CHECK_THAT(result.out, contains("one.json: all ") && contains("backends agree on 2 lines"));
}

TEST_CASE("verify catches a wrong plugin by file, backend and path") {
    const Workplace here;
    here.write("data.jsonl", "{\"a\":[1,3]}\n{\"a\":[1,2]}\n{\"a\":[0]}\n");
    here.write("bad.json", "{\"a\":[1,3],}");

    here.add_wrong_plugin();
    const auto reading = here.jsonplug("verify data.jsonl bad.json");
    CHECK(reading.status == 1);
    CHECK(reading.out == "data.jsonl:2: wrong reads another value at /a/1\n"
                         "bad.json: wrong reads a value from text that is to be refused\n");

    here.add_wrong_plugin("options = { only = 'writing' }");
    const auto writing = here.jsonplug("verify data.jsonl");
    CHECK(writing.status == 1);
    CHECK(writing.out == "data.jsonl:2: wrong writes another value at /a/1\n");
}

TEST_CASE("verify goes on after an invalid file, and fails") {
    const Workplace here;
    here.write("bad.json", "[1,");
    here.write("good.json", "[1]");
    const auto result = here.jsonplug("verify bad.json good.json");
    CHECK(result.status == 1);
    CHECK(result.err.starts_with("bad.json:1:4: "));
    CHECK_THAT(result.out, contains("good.json: all "));
}

TEST_CASE("verify does not pass over a plugin that cannot be loaded") {
    const Workplace here;
    here.configure("[plugins.gone]\npath = 'gone.so'\n");
    const auto result = here.jsonplug("verify -", "1");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, contains("gone cannot be verified"));
}
