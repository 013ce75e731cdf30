// Finding formats, their files and streams, the tool and the example.
#include "formats/both_ways.hpp"
#include "support/files.hpp"

#include <jsonplug/backends.hpp>

#include <sstream>

namespace jsonplug::test {
namespace {

Error failure_to_load(std::string_view name, const Config& config = {}) {
    try {
        load_format(name, config);
    } catch (const Error& error) {
        return error;
    }
    throw std::logic_error("the format was loaded");
}

std::string config_error(const std::string& toml) {
    const TemporaryFolder folder;
    try {
        load_format("mine", read_config(folder.write("plugins.toml", toml)));
    } catch (const Error& error) {
        return error.message();
    }
    return "no error";
}

CommandResult tool(const std::string& arguments, std::string_view input = {}) {
    return run_command(run_words(TOOL_FILE) + ' ' + arguments, input);
}

} // namespace

TEST_CASE("a format is found by its name or a media type, in any case and with parameters") {
    const auto [wanted, name] = GENERATE(table<std::string, std::string>({
        {"cbor", "cbor"},
        {"MsgPack", "msgpack"},
        {"application/cbor", "cbor"},
        {" Application/CBOR ; profile=\"a;b,c\"", "cbor"},
        {"application/senml+cbor", "cbor"},
        {"application/msgpack", "msgpack"},
        {"application/x-msgpack", "msgpack"},
        {"application/vnd.msgpack", "msgpack"},
        {"application/bson", "bson"},
        {"JSON", "json"},
        {"application/json;charset=utf-8", "json"},
        {"application/problem+json", "json"},
    }));
    CHECK(find_format(wanted, {}).name == name);
    CHECK(load_format(wanted, {.backend = "builtin"})->name() ==
          (name == "json" ? "builtin" : name));
}

TEST_CASE("an unknown format is an error that lists the known ones") {
    const std::string wanted = GENERATE("xml", "text/html", "", "native", "../formats/cbor");
    const Error error = failure_to_load(wanted);
    CHECK(error.code == ErrorCode::plugin);
    CHECK_THAT(error.message(), contains('"' + wanted + '"') && contains("bson") &&
                                    contains("cbor") && contains("json") && contains("msgpack"));
    CHECK_THAT(failure_to_load("msgpak").message(), contains("did you mean \"msgpack\""));
}

TEST_CASE("a list of media types is refused, and not taken for its first") {
    CHECK_THAT(failure_to_load("application/cbor;q=0, application/json").message(),
               contains("found the list"));
}

TEST_CASE("a vector of octets is an input") {
    CHECK(load_format("cbor", {})->deserialize<int>(std::vector<std::uint8_t>{0x18, 0xFF}) == 255);
}

TEST_CASE("formats and backends stay apart") {
    for (const BackendInfo& backend : list_backends({})) {
        CHECK(std::ranges::count(all_formats, backend.name) == 0);
    }
    CHECK_THROWS_WITH(load(Config{.backend = "cbor"}), contains("unknown backend"));
    CHECK_THROWS_WITH(
        load(Config{.backend = "mine", .plugins = {{"mine", {find_format("cbor", {}).file}}}}),
        contains("[formats.NAME]"));
    CHECK_THAT(config_error("formats.mine.path = '" JSON_PLUGIN_FILE "'"),
               contains("plugins.toml:1") && contains("JSON backend"));

    const Config config{.backend = "no such backend", .shadow = {.backend = "nor this"}};
    CHECK(load_format("cbor", config)->serialize(1) == "\x01");
    CHECK(failure_to_load("json", config).code == ErrorCode::plugin);
}

TEST_CASE("the config replaces a format's plugin, or adds a format") {
    const TemporaryFolder folder;
    const Config config = read_config(folder.write(
        "plugins.toml", "[formats.CBOR]\npath = '" + find_format("msgpack", {}).file.string() +
                            "'\n[formats.mine]\npath = '" SIMPLE_FORMAT_FILE "'\n"));
    CHECK(to_hex(load_format("cbor", config)->serialize(true)) == "c3");
    CHECK(load_format("application/x-simple", config)->name() == "mine");

    const std::filesystem::path plugins = std::filesystem::path(SIMPLE_FORMAT_FILE).parent_path();
    CHECK(load_format("simple", {.plugin_dirs = {plugins.parent_path()}})->serialize(1).size() ==
          9);
}

TEST_CASE("a mistake under [formats] is reported with its line") {
    CHECK_THAT(config_error("[formats.mine]\n\npath = 'missing.so'"),
               contains("plugins.toml:3") && contains("does not exist"));
    CHECK_THAT(config_error("[formats.mine]\npth = 'a'"), contains("did you mean \"path\""));
    CHECK_THAT(config_error("[formats.json]\npath = 'a'"), contains("backend"));
    CHECK_THAT(config_error("[formats.mine]\npath = '" SIMPLE_FORMAT_FILE "'\noptions.fast = true"),
               contains("plugins.toml:3") && contains("unknown option \"fast\""));
}

TEST_CASE("a format that is linked into the program needs no file") {
    const FormatInfo linked = find_format("application/x-simple", {});
    CHECK(linked.file.empty());
    const auto simple = load_format(linked.name, {});
    CHECK(simple->deserialize<std::vector<int>>(simple->serialize(std::vector{1, -2})) ==
          std::vector{1, -2});
    CHECK(std::ranges::count(list_backends({}), "simple", &BackendInfo::name) == 0);
}

TEST_CASE("files and streams hold a format's bytes and nothing else") {
    const TemporaryFolder folder;
    const Value lines = Object{{"text", "a\nb\r\n"}, {"ten", 10}};
    for (const std::string& name : all_formats) {
        const std::filesystem::path file = folder.path() / name;
        format(name).write_file(file, lines);
        CHECK(file_content(file) == format(name).serialize(lines));
        CHECK(format(name).read_file<Value>(file) == lines);
        std::stringstream stream;
        format(name).serialize(lines, stream);
        CHECK(stream.str() == format(name).serialize(lines));
        CHECK(format(name).deserialize<Value>(stream) == lines);
    }
    // Its size, 65279, starts like UTF-16 with a byte order mark.
    const Value marked = Object{{"a", std::string(0xFEFF - 13, 'x')}};
    format("bson").write_file(folder.path() / "marked", marked);
    REQUIRE(file_content(folder.path() / "marked").starts_with("\xFF\xFE"));
    CHECK(format("bson").read_file<Value>(folder.path() / "marked") == marked);
    CHECK(from("msgpack", "ef bb bf 01") == "syntax  @1");
    CHECK(format("cbor").deserialize<std::string>("\x64/**/", {.allow_comments = true}) == "/**/");
}

TEST_CASE("what is only for JSON text is refused") {
    const std::string name = "cbor";
    const JsonObjectSerializer& cbor = format(name);
    for (const WriteOptions& options : {WriteOptions{.pretty = true},
                                        {.indent = 2},
                                        {.sort_keys = true},
                                        {.ascii = true},
                                        {.canonical = true}}) {
        CHECK(cbor.try_serialize(1, options).error().code == ErrorCode::config);
    }
    std::stringstream stream;
    CHECK_THROWS_WITH(RecordWriter(cbor, stream, Layout::lines), contains("cbor"));
    CHECK_THROWS_WITH(RecordReader(cbor, stream, Layout::lines), contains("cbor"));
}

TEST_CASE("convert tells the format from the file's extension") {
    const TemporaryFolder folder;
    const std::string text = R"({"a":[1,2.5,"é\n"],"b":null})";
    for (const std::string& name : all_formats) {
        const auto made =
            tool("convert --to " + name + ' ' + shell_word(folder.write("a.JSON", text)));
        CHECK(made.out == format(name).serialize(json().deserialize<Value>(text)));
        CHECK(tool("convert --to json " + shell_word(folder.write("a." + name, made.out))).out ==
              text + '\n');
    }
    CHECK(tool("convert --from application/cbor --to json --pretty", "\x81\x01").out ==
          "[\n  1\n]\n");
}

TEST_CASE("the tools take a log or a dump record by record, up to where it is cut off") {
    const std::string lines = "{\"a\":1}\n{\"a\":2,\"b\":true}\n";
    for (const std::string& name : all_formats) {
        const std::string from = " --from " + name;
        const std::string log = tool("convert --lines --to " + name, lines).out;
        CHECK(tool("format" + from, log).out == lines);
        CHECK(tool("convert --to " + name + from, log).out == log);
        CHECK_THAT(tool("verify -" + from, log).out, contains("agree on 2 records"));
        CHECK_THAT(tool("generate -" + from, log).out, contains("std::optional<bool> b"));

        const CommandResult cut = tool("convert --to json" + from, log + log.substr(0, 2));
        CHECK(cut.status == 1);
        CHECK(cut.out == lines);
        CHECK_THAT(cut.err, contains("record 3") && contains("cut off"));
    }
}

TEST_CASE("NaN passes through the tools as --non-finite says") {
    const std::string log = tool("convert --non-finite literal --to cbor", "[NaN]").out;
    CHECK(tool("format --from cbor", log).status == 1);
    CHECK(tool("format --from cbor --non-finite null", log).out == "[null]\n");
}

TEST_CASE("convert says what is wrong, and then prints nothing") {
    const auto [arguments, status, message] = GENERATE(table<std::string, int, std::string>({
        {"notes.txt --to cbor", 2, ".msgpack"},
        {"--from json", 2, "--to"},
        {"--from json --to xml", 2, "--to: unknown format \"xml\""},
        {"--from json --to cbor --pretty", 2, "--pretty"},
        {"missing.cbor --to json", 1, "missing.cbor"},
        {"--from json --to bson", 1, "must be an object"},
        {"--from cbor --to json", 1, "<stdin>: invalid cbor at byte 3"},
    }));
    const CommandResult result = tool("convert " + arguments, "[1]");
    CHECK(result.status == status);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, contains(message));
}

TEST_CASE("list shows the formats") {
    CHECK_THAT(tool("list").out, contains("FORMAT") && contains("application/cbor") &&
                                     contains(".msgpack") && contains("libjsonplug_bson.so"));
}

TEST_CASE("jsonplug-sdk check finds each fault of a broken format") {
    const auto [fault, finding] = GENERATE(table<std::string, std::string>({
        {"reads past the end", "read outside its input"},
        {"writes past the end", "wrote outside the room"},
        {"ignores the rest", "Refuse any byte after the document"},
        {"rounds", "but JSON gives"},
    }));
    const CommandResult result =
        run_command("BROKEN_FORMAT='" + fault + "' " + run_words(SDK_TOOL_FILE) +
                    " check --generated 0 " + shell_word(BROKEN_FORMAT_FILE));
    CHECK(result.status == 1);
    CHECK_THAT(result.out, contains(finding));
}

TEST_CASE("the example answers each request in the format of its content type") {
    const auto request = [](const std::string& type, std::string_view body) {
        return run_command(run_words(EXAMPLE_FILE) + ' ' + type, body).out;
    };
    for (const std::string& name : all_formats) {
        const std::string type = "application/" + name;
        const auto answer = [&](int quantity, const std::string& status) {
            const std::string head = "Status: " + status + "\r\nContent-Type: " + type + "\r\n\r\n";
            const std::string response = request(
                type, format(name).serialize(Object{{"title", "Emma"}, {"quantity", quantity}}));
            REQUIRE(response.starts_with(head));
            return format(name).deserialize<Value>(response.substr(head.size()));
        };
        CHECK(answer(2, "200")["cents"] == 1500);
        CHECK(answer(-2, "400")["path"] == "/quantity");
    }
    CHECK(request("text/html", "").starts_with("Status: 415"));
    CHECK_THAT(request("", ""),
               contains("200 application/json") && contains("200 application/bson"));
}

} // namespace jsonplug::test
