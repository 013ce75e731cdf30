#include "reading.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace jsonplug::test {
namespace toml_types {

struct Times {
    std::chrono::sys_seconds moment;
    std::chrono::local_seconds local;
    std::chrono::year_month_day day;
    std::string opens;
    std::vector<std::variant<std::string, std::chrono::year_month_day>> either;
};

struct Reopened {
    std::map<std::string, std::size_t> a;
    std::size_t own = 0;
};

} // namespace toml_types

TEST_CASE("TOML keeps the order of its keys and the digits of its numbers") {
    CHECK(read_as("toml", "z = 1\nm.b = +1_0.5\nm.a = 0x10\n[[c]]\n[b]") ==
          R"({"z":1,"m":{"b":10.5,"a":16},"c":[{}],"b":{}})");
    CHECK(format("toml").deserialize<std::map<std::string, float>>("a = 7.038531e-26").at("a") ==
          7.038531e-26F);
    CHECK(read_as("toml", "# nothing") == "{}");
}

TEST_CASE("TOML's dates and times are those of chrono") {
    const std::string text = "moment = 1979-05-27T07:32:00Z\nlocal = 1979-05-27T07:32:00\n"
                             "day = 1979-05-27\nopens = \"07:32:00\"\n"
                             "either = [1979-05-27, \"1979-05-27\"]\n";
    const auto times = format("toml").deserialize<toml_types::Times>(
        "moment = 1979-05-27 00:32:00-07:00\nlocal = 1979-05-27 07:32:00\nday = 1979-05-27\n"
        "opens = 07:32:00\neither = [1979-05-27, '1979-05-27']");
    CHECK(format("toml").serialize(times) == text);
    CHECK(format("toml").serialize(format("toml").deserialize<Document>(text)) == text);
}

TEST_CASE("each mistake in TOML has its line and column") {
    using Tables = std::map<std::string, std::map<std::string, std::uint8_t>>;
    CHECK(read_as<Tables>("toml", "# größe\r\n[a]\r\n'日本' = 300\r\n") ==
          "out_of_range /a/日本 3:8");
    CHECK(read_as("toml", "a = 1\na = 2").starts_with("repeated_key  2:"));
    CHECK(read_as("toml", "μ = 1") == "syntax  1:1");
    CHECK(read_as("toml", "a = 1\nb = ").starts_with("syntax  2:"));
    CHECK(read_as("toml", "a = 99999999999999999999").starts_with("out_of_range"));
    CHECK_THAT(reason_for("toml", "pin = 99999999999999999999"), !contains("9999"));
    CHECK_THAT(reason_for("toml", "word = truthful"), !contains("trut"));
}

TEST_CASE("deep nesting in TOML is refused, also by dotted keys") {
    const std::string key = repeated("a.", 200'000) + 'a';
    for (const std::string& text :
         {key + " = 1", '[' + key + ']', "a = " + repeated("[", 200'000),
          "a = " + repeated('{' + key.substr(400'000 - 1000) + " = ", 500),
          key.substr(400'000 - 1200) + " = 1"}) {
        CHECK(read_as("toml", text).starts_with("too_deep"));
    }
    CHECK(read_as("toml", "a = " + repeated("[", 500) + repeated("]", 500)).starts_with('{'));
    CHECK(read_as("toml", "a = ['" + key + "', " + repeated("1.5, ", 2000) + "] # " + key)
              .starts_with('{'));
}

TEST_CASE("TOML finds its tables again among thousands") {
    const std::string text = repeated("[[a]]\n[[a.b]]\n[[a.b]]\n", 1500) +
                             repeated("[[c]]\n[[c.d]]\n", 1500) + "[[a]]\n[[c.d]]";
    const auto value = format("toml").deserialize<Value>(text);
    CHECK((value["a"].size() == 1501 && value["c"].size() == 1500 &&
           value["c"][1499]["d"].size() == 2));
}

TEST_CASE("TOML reopens each of thousands of implicit tables once, in any order") {
    std::vector<std::size_t> numbers(2000);
    std::iota(numbers.begin(), numbers.end(), std::size_t{0});
    std::string text;
    for (const std::size_t number : numbers) {
        text += "[t" + std::to_string(number) + ".a]\ninner = " + std::to_string(number) + '\n';
    }
    std::shuffle(numbers.begin(), numbers.end(), std::mt19937(1));
    for (const std::size_t number : numbers) {
        const std::string header = "[t" + std::to_string(number) + "]\n";
        text += header;
        // Before the table gets a value, for which it would be refused anyway.
        if (number % 500 == 0 || number == numbers.back()) {
            CHECK(read_as("toml", text + header).starts_with("repeated_key"));
        }
        text += "own = " + std::to_string(number) + '\n';
    }
    const auto tables =
        format("toml").deserialize<std::map<std::string, toml_types::Reopened>>(text);
    CHECK(tables.size() == numbers.size());
    CHECK(std::ranges::all_of(numbers, [&](std::size_t number) {
        const toml_types::Reopened& table = tables.at('t' + std::to_string(number));
        return table.own == number && table.a.at("inner") == number;
    }));
}

TEST_CASE("TOML has its plain values before its tables, and refuses what it cannot hold") {
    const auto written = [](std::string_view json) {
        const auto text = format("toml").try_serialize(format("json").deserialize<Value>(json));
        return text ? *text : summary(text.error());
    };
    CHECK(written(R"({"t":{"u":{"z":1,"a":[{"b":1},2]}},"rows":[{"x":1},{}],"a b":"C:\\"})") ==
          "\"a b\" = 'C:\\'\n\n[t.u]\nz = 1\na = [{ b = 1 }, 2]\n\n[[rows]]\nx = 1\n\n[[rows]]\n");
    CHECK(written(R"({"a":[1,null]})") == "type_mismatch /a/1 0:0");
    CHECK(written(R"({"a":9223372036854775808})") == "out_of_range /a 0:0");
    CHECK(written("[1]") == "type_mismatch  0:0");
}

} // namespace jsonplug::test
