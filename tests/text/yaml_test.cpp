#include "reading.hpp"
#include "support/files.hpp"

#include <sstream>

namespace jsonplug::test {
namespace yaml_types {

struct Server {
    std::string host;
    std::uint16_t port = 0;
    std::optional<bool> tls;
};

struct Old {
    int size = 0;
};
struct New {
    std::string size;
};
using Versioned = std::variant<Old, New>;
constexpr auto jsonplug_rules(For<Versioned>) {
    return rule::rules(rule::tag("version"), rule::alternative<Old>(1), rule::alternative<New>(2));
}

} // namespace yaml_types

using yaml_types::Server;

TEST_CASE("the type that reads a plain scalar decides what it is") {
    CHECK(read_as<std::vector<std::string>>("yaml", "[007, 1.10, no, true, 0x1F]") ==
          R"(["007","1.10","no","true","0x1F"])");
    CHECK(read_as<std::vector<bool>>("yaml", "[yes, No, ON, off, true]") ==
          "[true,false,true,false,true]");
    CHECK(read_as<std::vector<int>>("yaml", "[007, 08, +5, 0x1F, 0o17, 1e3]") ==
          "[7,8,5,31,15,1000]");
    CHECK(read_as("yaml", "[007, 1.10, no, True, ~, .5, 2., 0x1F, 1_000, '1', 2024-02-29]") ==
          R"(["007",1.1,"no",true,null,0.5,2.0,31,"1_000","1","2024-02-29"])");
    CHECK_THAT(reason_for<int>("yaml", "0644"), contains("0o"));
    CHECK(read_as<int>("yaml", "'5'") == "type_mismatch  1:1");
    CHECK(read_as<std::string>("yaml", "null") == "type_mismatch  1:1");
    CHECK(read_as<yaml_types::Versioned>("yaml", "size: 10\nversion: 2") ==
          R"({"version":2,"size":"10"})");
}

TEST_CASE("a variant takes a plain scalar for what it is in a Value, if it can") {
    CHECK(read_as<std::vector<std::variant<std::string, bool, std::uint8_t>>>(
              "yaml", "[5, true, no, 007, 300]") == R"([5,true,"no","007","300"])");
    CHECK(read_as<std::variant<std::vector<int>, std::string>>("yaml", "80") == R"("80")");
    CHECK(read_as<std::variant<int, bool>>("yaml", "on") == "true");
    CHECK(read_as<std::variant<bool, std::uint8_t>>("yaml", "300") == "out_of_range  1:1");
}

TEST_CASE("each mistake in YAML has its line and column") {
    std::vector<std::string> found;
    for (const Error& error : format("yaml").find_errors<std::vector<Server>>(
             "\xEF\xBB\xBF# größe\r\n- {host: é日本, port: 70000}\r\n- host: b\r\n  tls: "
             "maybe\r\n")) {
        found.push_back(summary(error));
    }
    CHECK(found == std::vector<std::string>{"out_of_range /0/port 2:21", "type_mismatch /1/tls 4:8",
                                            "missing_field /1 3:3"});
    CHECK(read_as("yaml", "a: 1\n\tb: 2") == "syntax  2:1");
    CHECK_THAT(reason_for("yaml", "a:\n\tb: 2"), contains("a tab"));
    CHECK_THAT(reason_for("yaml", "a:\xC2\xA0"
                                  "1\nb: 2"),
               contains("no-break space"));
    CHECK(read_as("yaml", "a: 1\nb: caf\xE9") == "invalid_encoding  2:7");
    CHECK(read_as("yaml", "a: 1\na: 2") == "repeated_key /a 2:1");
    CHECK(read_as("yaml", "[a]: 1") == "type_mismatch  1:1");
    CHECK_THAT(reason_for("yaml", "a: 1\n---\na: 2"), contains("second document"));
    CHECK_THAT(reason_for<Server>("yaml", "{host: !env HOST, port: 1}"), contains("tag !env"));
    CHECK(read_as<Server>("yaml", "{host: !!str 1, port: 1, other: !env [X]}") ==
          R"({"host":"1","port":1})");
}

TEST_CASE("blank YAML is an empty object for a struct or a map") {
    const std::string text = GENERATE("", "# nothing\n", "---\n");
    CHECK(read_as<std::map<std::string, int>>("yaml", text) == "{}");
    CHECK(read_as<Server>("yaml", text) == "missing_field  1:1");
    CHECK(read_as("yaml", text) == (text == "---\n" ? "null" : "empty_input  1:1"));
}

TEST_CASE("aliases repeat a value, and merge keys bring what an object lacks") {
    CHECK(
        read_as("yaml", "a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc: {x: 0, <<: [*a, *b]}\nd: *a") ==
        R"({"a":{"x":1,"y":2},"b":{"y":3,"z":4},"c":{"x":0,"y":2,"z":4},"d":{"x":1,"y":2}})");
    CHECK(read_as("yaml", "'<<': 1") == R"({"<<":1})");
    CHECK(read_as("yaml", "<<: 1") == "type_mismatch  1:5");
    CHECK_THAT(reason_for("yaml", "a: *b"), contains("has no anchor"));
    CHECK_THAT(reason_for("yaml", "&a [1, *a]"), contains("inside its own"));
}

TEST_CASE("aliases that multiply and deep nesting are refused") {
    std::string laughs = "- &0 [ha, ha]\n";
    for (int level = 0; level < 80; ++level) {
        laughs += "- &" + std::to_string(level + 1) + " [" +
                  repeated('*' + std::to_string(level) + ", ", 2) + "]\n";
    }
    CHECK(read_as("yaml", laughs).starts_with("too_large"));
    for (const char* level : {"[", "- ", "{a: "}) {
        CHECK(read_as("yaml", repeated(level, 200'000)).starts_with("too_deep"));
    }
}

TEST_CASE("merge keys inside merge keys count against the limit on memory") {
    std::string keys;
    for (int key = 0; key < 20'000; ++key) {
        keys += "k" + std::to_string(key) + ": 0, ";
    }
    const auto nested = [&](std::size_t levels) {
        return repeated("{<<: ", levels) + "{" + keys + "}" + repeated("}", levels);
    };
    CHECK(read_as("yaml", nested(2)).starts_with(R"({"k0":0)"));
    CHECK(read_as("yaml", nested(400)).starts_with("too_large"));
}

TEST_CASE("a text that lacks its quotes and looks like an alias or a tag is not shown") {
    for (const char* text : {"password: *hunter2", "password: !hunter2"}) {
        CHECK_THAT(reason_for("yaml", text), contains("needs quotes") && !contains("hunter2"));
    }
    CHECK_THAT(reason_for("yaml", "a: !Ref b"), contains("!Ref"));
}

TEST_CASE("long or countless %TAG directives are refused") {
    CHECK(read_as("yaml", "%TAG !y! tag:yaml.org,2002:\n---\n!y!str 1") == R"("1")");
    CHECK(read_as("yaml", repeated("- a %TAG\n", 500)).starts_with('['));
    CHECK(read_as("yaml", "%TAG ! " + repeated("a", 2000) + "\n---\n1").starts_with("too_large"));
    const char* const line_break = GENERATE("\n", "\r", "\xC2\x85");
    std::string text = "# many";
    for (int handle = 0; handle < 500; ++handle) {
        text.append(line_break).append("%TAG !" + std::to_string(handle) + "! a");
    }
    CHECK(read_as("yaml", text + "\n---\n1").starts_with("too_large"));
}

TEST_CASE("YAML is written in blocks, and quoted only where a reader needs it") {
    const auto value = format("json").deserialize<Value>(
        R"({"name":"web","on":["no","1.10","1.2.3","-v","é 😀"],"run":"a\n  b\n","big":1e30,
            "rows":[{"a":null,"b":[]},[1,2]],"path":"C:\\x: y"})");
    CHECK(format("yaml").serialize(value, {.pretty = true}) == R"(name: web
"on":
  - "no"
  - "1.10"
  - 1.2.3
  - -v
  - é 😀
run: |
  a
    b
big: 1.0e+30
rows:
  - a: null
    b: []
  - - 1
    - 2
path: 'C:\x: y'
)");
    CHECK(format("yaml").serialize(std::map<int, float>{{200, 0.1F}}) == "200: 0.1\n");
}

TEST_CASE("a text format keeps the digits of a long number") {
    const auto [name, text] = GENERATE(table<std::string, std::string>(
        {{"yaml", "a: 0.12345678901234567890123\n"}, {"toml", "a = 0.12345678901234567890123\n"}}));
    CHECK(format(name).serialize(format(name).deserialize<Document>(text)) == text);
    CHECK(format(name).serialize(format(name).deserialize<std::map<std::string, Decimal>>(text)) ==
          text);
}

TEST_CASE("YAML's documents are records, however the input is cut") {
    const std::string text =
        "\xEF\xBB\xBF# first\n---\na: 1\n--- # second\r\na: x\r\n...\r\n# nothing\n...\n"
        "%YAML 1.2\n---\n{a: 3}\n---\na: [\n---\n---a: 5";
    using Numbers = std::map<std::string, int>;
    const auto shown = [](const Result<Numbers>& record) {
        return record ? format("json").serialize(*record) : summary(record.error());
    };
    const std::vector<std::string> expected{R"({"a":1})", "type_mismatch /a 5:4", R"({"a":3})",
                                            "syntax  14:1", R"({"---a":5})"};

    std::vector<std::string> found;
    std::istringstream stream(text);
    for (const auto& record : read_records<Numbers>(format("yaml"), stream)) {
        found.push_back(shown(record));
    }
    CHECK(found == expected);

    found.clear();
    PushReader reader(format("yaml"));
    for (std::size_t at = 0; at <= text.size(); ++at) {
        at < text.size() ? reader.feed(text.substr(at, 1)) : reader.finish();
        while (const auto record = reader.next<Numbers>()) {
            found.push_back(shown(*record));
        }
    }
    CHECK(found == expected);
}

TEST_CASE("a file's extension tells its format") {
    const TemporaryFolder folder;
    for (const char* name : {"a.yaml", "a.YML", "a.toml", "a.json"}) {
        write_file(folder.path() / name, Server{"no", 80, true});
        CHECK(read_file<Server>(folder.path() / name).host == "no");
    }
    CHECK(file_content(folder.path() / "a.toml") == "host = \"no\"\nport = 80\ntls = true\n");
    CHECK(read_file<Value>(folder.write("wide.yaml", std::string("\xFF\xFEx\0:\0 \0\xE9\0", 10))) ==
          Value(Object{{"x", "é"}}));
    CHECK_THAT(try_read_file<Server>(folder.write("a.ini", "")).error().message(),
               contains("a.ini: its extension") && contains(".yaml"));
    CHECK_THAT(try_read_file<Server>(folder.write("b.yml", "port: x")).error().message(),
               contains("b.yml:1:7: expected an integer"));
}

} // namespace jsonplug::test
