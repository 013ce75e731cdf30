// The rules that hold on every backend by default: numbers, text, fields, limits and errors.
#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <clocale>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <locale>
#include <map>
#include <sstream>

namespace jsonplug::test {
namespace {

struct N {
    int n;
};
struct Slots {
    std::uint16_t slots;
};
struct Qty {
    int qty;
};
struct Stamp {
    std::int64_t at_ms;
};
struct Mass {
    double mass;
    int n;
};
struct Weight {
    double kg;
};
struct Pair {
    std::tuple<std::string, double> pair;
};
struct Cost {
    int cost;
};
struct V {
    int v;
};
struct Order {
    int id;
    int qty;
};
struct MaybeN {
    std::optional<int> n;
};
struct Contact {
    std::optional<std::string> first_name;
    std::optional<int> id;
};
struct S {
    std::string s;
};
struct On {
    bool on;
};
struct Row {
    std::uint8_t pct;
};
struct Rows {
    std::vector<Row> rows;
};
struct Inner {
    std::optional<int> a;
    std::vector<int> b;
};
struct Outer {
    Inner inner;
};
struct Tree {
    std::vector<Tree> children;
};

constexpr Reading huge_number{.may_decline = true};

std::string nested(std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
}

} // namespace

TEMPLATE_TEST_CASE("an integer is exact up to its limits and refused past them", "", std::int8_t,
                   std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,
                   std::int64_t, std::uint64_t) {
    using Limits = std::numeric_limits<TestType>;
    for (const TestType limit : {Limits::min(), Limits::max()}) {
        std::string text = std::to_string(limit);
        CHECK(read<TestType>(text) == limit);
        CHECK(write(limit) == text);
        // No power of two ends in 0 or 9, so one more needs no carry.
        ++text.back();
        CHECK(refusal<TestType>(limit == 0 ? "-1" : text) == "out_of_range 1:1");
    }
}

TEST_CASE("an integer is never wrapped or cut") {
    CHECK(refusal<Slots>(R"({"slots":70000})") == "out_of_range /slots 1:10");
    CHECK(refusal<Qty>(R"({"qty":2.75})") == "not_an_integer /qty 1:8");
    CHECK(read<Stamp>(R"({"at_ms":1800000000123})").at_ms == 1800000000123);
    CHECK(write(Stamp{1800000000123}) == R"({"at_ms":1800000000123})");
    CHECK(refusal<Rows>(R"({"rows":[{"pct":5},{"pct":300}]})") == "out_of_range /rows/1/pct 1:27");
    CHECK(read_error<Slots>(R"({"slots":70000})").message() ==
          "line 1, column 10: out of range: expected an integer from 0 to 65535, found a number of "
          "5 digits (at /slots)");
}

TEST_CASE("a whole real fits an integer") {
    CHECK(read<std::vector<int>>("[12.0,1e2,-0.0,-0]") == std::vector{12, 100, 0, 0});
    CHECK(read<std::int64_t>("9007199254740991.0") == 9007199254740991);
    CHECK(refusal<int>("1e400") == "out_of_range 1:1");
    CHECK(refusal<unsigned>("-1.0") == "out_of_range 1:1");
}

TEST_CASE("reals are correctly rounded") {
    const auto big = read<Mass>(R"({"mass":50000000000000000000,"n":1})", huge_number);
    CHECK(big.mass == 5e19);
    CHECK(big.n == 1);
    CHECK(read<double>("3.8494610807679019") == 0x1.ecbb24048fbcfp+1);
    CHECK(read<double>("9007199254740993") == 9007199254740992.0);
    CHECK(read<double>("1.2345678901234567e-333", huge_number) == 0.0);
    CHECK(read<double>("0e400", huge_number) == 0.0);
    CHECK(refusal<double>("2e308") == "out_of_range 1:1");
    CHECK(std::signbit(read<double>("-0")));
    CHECK(std::signbit(read<double>("-0.0")));
    CHECK(write(std::vector{-0.0, 100.0, 1e300, 5e-324}) == "[-0.0,100.0,1e300,5e-324]");
}

TEST_CASE("a float is rounded once, from its text") {
    CHECK(read<std::vector<float>>("[1,7.038531e-26,16777217.000000001,1e-60]", huge_number) ==
          std::vector{1.0F, 7.038531e-26F, 16777218.0F, 0.0F});
    CHECK(read<float>("3.4028235677973366e38", huge_number) == std::numeric_limits<float>::max());
    CHECK(refusal<float>("3.5e38") == "out_of_range 1:1");
    CHECK(write(0.1F) == "0.1");
    CHECK(read<float>(write(7.038531e-26F), huge_number) == 7.038531e-26F);
}

TEST_CASE("numbers ignore a decimal-comma locale") {
    const TemporaryFolder folder;
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    std::locale::global(std::locale(std::locale::classic(), new Comma));
    use_german_numbers(folder.path());
    REQUIRE(std::to_string(0.5) == "0,500000");

    CHECK(read<Weight>(R"({"kg":6.25})").kg == 6.25);
    CHECK(write(Weight{6.25}) == R"({"kg":6.25})");
    CHECK(write(std::tuple{1234567, 1234567.5}) == "[1234567,1234567.5]");
    std::locale::global(std::locale::classic());
}

TEST_CASE("text is unescaped on reading and escaped on writing") {
    CHECK(read<Cost>(R"({"c\u006fst":12})").cost == 12);
    CHECK(read<std::string>(R"("\ud83d\ude00 \u00e9\/\b")") == "😀 é/\b");
    CHECK(write(S{"k\x02k"}) == R"({"s":"k\u0002k"})");
    CHECK(rewrite<std::map<std::string, std::string>>(
              R"({"a\u0000b":"c\u0000d"})", {.may_decline = true}) == R"({"a\u0000b":"c\u0000d"})");
    CHECK(read<On>("\xEF\xBB\xBF{\"on\":true}").on);
    CHECK(refusal<On>("\xEF\xBB\xBF\xEF\xBB\xBF{\"on\":true}") == "syntax 1:1");
}

TEST_CASE("a character is escaped wherever it stands in a string") {
    const std::pair<std::string, std::string> spellings[] = {{"\"", "\\\""}, {"\\", "\\\\"},
                                                             {"\n", "\\n"},  {"\x1f", "\\u001f"},
                                                             {"é", "é"},     {"\x7f", "\x7f"}};
    for (const auto& [raw, escaped] : spellings) {
        for (std::size_t before = 0; before < 70; ++before) {
            for (const std::size_t after : {0U, 1U, 15U, 16U, 33U}) {
                const auto padded = [&](const std::string& middle) {
                    return std::string(before, 'a') + middle + middle + std::string(after, 'b');
                };
                REQUIRE(builtin().serialize(padded(raw)) == '"' + padded(escaped) + '"');
                REQUIRE_FALSE(builtin().try_serialize(padded("\xE9")).has_value());
            }
        }
    }
    CHECK(write(std::string(5000, '\x01')).size() == 30002);
}

TEST_CASE("only valid UTF-8 is read, in skipped values too") {
    for (const std::string bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82",
                                  "\x80", "\\udc00", "\\ud83dx"}) {
        CHECK(refusal<S>(R"({"s":")" + bad + "\"}") == "invalid_encoding /s 1:7");
        CHECK(refusal<MaybeN>(R"({"x":")" + bad + "\"}") == "invalid_encoding /x 1:7");
    }
}

TEST_CASE("what JSON cannot hold is refused on writing, with its path") {
    CHECK(write_refusal(std::vector<Weight>{{1}, {std::nan("")}}) == "not_finite /1/kg");
    CHECK(write_refusal(std::numeric_limits<float>::infinity()) == "not_finite");
    CHECK(write_refusal(S{"caf\xE9"}) == "invalid_encoding /s");
    CHECK(write_refusal(std::map<std::string, std::map<std::string, int>>{
              {"a/b~", {{"\xFF", 1}}}}) == "invalid_encoding /a~1b~0");
    for (const Serializer& json : all_backends()) {
        std::string out = "old";
        CHECK_FALSE(json->try_serialize(std::vector{1.0, std::nan("")}, out));
        CHECK(out.empty());
    }
}

TEST_CASE("syntax is checked in skipped values and after the document") {
    CHECK(refusal<N>(R"({"memo":[nope],"n":1})") == "syntax /memo/0 1:10");
    CHECK(refusal<N>(R"({"memo":01,"n":1})") == "syntax /memo 1:9");
    CHECK(refusal<N>(R"({"memo":"\q","n":1})") == "syntax /memo 1:10");
    CHECK(refusal<N>(R"({"n":1} x)") == "syntax 1:9");
    CHECK(refusal<N>(std::string_view("{\"n\":1}\0", 8)) == "syntax 1:8");
    CHECK(refusal<MaybeN>("") == "empty_input 1:1");
    CHECK(read<N>(R"({"memo":[1e999,99999999999999999999999],"n":1})", huge_number).n == 1);
}

TEST_CASE("a missing field is an error unless it is nullable") {
    CHECK(refusal<Order>(R"({"id":1,"id":1})") == "missing_field 1:15");
    CHECK_THAT(read_error<Order>(R"({"id":1,"id":1})").reason, contains("\"qty\""));
    CHECK(refusal<Rows>(R"({"rows":[{}]})") == "missing_field /rows/0 1:11");
    CHECK_FALSE(read<MaybeN>("{}").n);
    CHECK(write(MaybeN{}) == "{}");
    CHECK(refusal<N>(R"({"n":null})") == "type_mismatch /n 1:6");
    CHECK(read_error<MaybeN>(R"({"n":[]})").reason ==
          "expected an integer or null, found an array");
}

TEST_CASE("a key cannot have two different values") {
    CHECK(refusal<V>(R"({"v":4,"v":5})") == "repeated_key /v 1:8");
    CHECK(refusal<Value>(R"([{"a":[1],"b":2,"a":[1,2]}])") == "repeated_key /0/a 1:17");
    CHECK(refusal<std::map<int, int>>(R"({"0":1,"-0":2})") == "repeated_key /-0 1:8");
    CHECK(read<V>(R"({"v":4,"v":4})").v == 4);
    CHECK(rewrite<Value>(R"({"a":{"x":"y"},"a": {"x": "\u0079"}})") == R"({"a":{"x":"y"}})");
    CHECK(refusal<V>(R"({"v":4,"v":4})", {{.refuse_repeated_keys = true,
                                           .allow_repeated_keys = true}}) == "repeated_key /v 1:8");
}

TEST_CASE("an allowed repeat replaces the earlier value whole, and each must fit") {
    const Reading last_wins{{.allow_repeated_keys = true}};
    CHECK(read<V>(R"({"v":4,"v":5})", last_wins).v == 5);
    CHECK(refusal<V>(R"({"v":"x","v":5})", last_wins) == "type_mismatch /v 1:6");
    CHECK(rewrite<Outer>(R"({"inner":{"a":1,"b":[1,2]},"inner":{"b":[3]}})", last_wins) ==
          R"({"inner":{"b":[3]}})");
    CHECK(rewrite<Value>(R"({"a":{"x":1},"b":2,"a":{"y":3}})", last_wins) ==
          R"({"a":{"y":3},"b":2})");
}

TEST_CASE("a key that nearly names an absent member is an error") {
    const Error error = read_error<Contact>(R"({"firstName":"Ann"})");
    CHECK(summary(error) == "unknown_key 1:19");
    CHECK_THAT(error.reason, contains("\"first_name\""));
    CHECK(refusal<Contact>(R"({"First-Name":"Ann"})") == "unknown_key 1:20");
    CHECK(read<Contact>(R"({"firstName":"Bo","first_name":"Ann"})").first_name == "Ann");
    for (const char* text : {R"({"firstName":null})", R"({"_first_name":"Ann"})", R"({"ID":1})"}) {
        CHECK(rewrite<Contact>(text) == "{}");
    }
    CHECK(rewrite<Contact>(R"({"firstName":"Ann"})", {{.allow_near_misses = true}}) == "{}");
}

TEST_CASE("a stream may be UTF-16 with a byte order mark") {
    using namespace std::string_literals;
    for (const Serializer& json : all_backends()) {
        CHECK(json->deserialize<std::string>(std::istringstream("\xFF\xFE\"\0\xE9\0\"\0"s)) == "é");
        CHECK(json->deserialize<int>(std::istringstream("\xFE\xFF\0007"s)) == 7);
    }
}

TEST_CASE("tuples and arrays need their length") {
    CHECK(refusal<Pair>(R"({"pair":[]})") == "wrong_length /pair 1:10");
    CHECK(refusal<Pair>(R"({"pair":["a",1,2]})") == "wrong_length /pair 1:16");
    CHECK(refusal<std::array<int, 2>>("[1]") == "wrong_length 1:3");
    CHECK(refusal<std::array<int, 2>>("[1,2,[3]]") == "wrong_length 1:6");
}

TEST_CASE("the first fault in the document wins, with its line and its column in characters") {
    CHECK(refusal<Order>(R"({"id":"x","qty":nope})") == "type_mismatch /id 1:7");
    CHECK(refusal<Order>("{\r\n  \"é😀\": 1, \"id\": true\r\n}") == "type_mismatch /id 2:18");
    const Error after_mark = read_error<N>("\xEF\xBB\xBF{\"n\":true}");
    CHECK(after_mark.offset == 8);
    CHECK(after_mark.column == 6);
}

TEST_CASE("depth counts every open array and object") {
    const auto shallow = load_all({.limits = {.max_depth = 3}});
    const Reading how{.backends = &shallow};
    CHECK(read<Value>("[[[1]]]", how).is_array());
    CHECK(read<N>(R"({"x":[[1]],"n":1})", how).n == 1);
    CHECK(refusal<Value>(nested(4), how) == "too_deep /0/0/0 1:4");
    CHECK(refusal<N>(R"({"x":[[{}]],"n":1})", how) == "too_deep /x/0/0 1:8");
    CHECK(refusal<RawJson>(nested(4), how) == "too_deep /0/0/0 1:4");
    CHECK(refusal<Tree>(R"({"children":[{"children":[]}]})", how) ==
          "too_deep /children/0/children 1:26");
    for (const Serializer& json : shallow) {
        CHECK(summary(json->try_serialize(Tree{{Tree{}}}).error()) ==
              "too_deep /children/0/children");
        CHECK(summary(json->try_serialize(std::vector{RawJson{nested(3)}}).error()) ==
              "too_deep /0");
    }
    CHECK(rewrite<Value>(nested(512)) == nested(512));
    CHECK_THAT(read_error<Value>(nested(513)).reason, contains("max_depth"));
}

TEST_CASE("input past max_bytes is refused before all else") {
    const auto small = load_all({.limits = {.max_bytes = 7}});
    CHECK(read<N>(R"({"n":1})", {.backends = &small}).n == 1);
    CHECK(refusal<N>("nonsense", {.backends = &small}) == "too_large");
}

TEST_CASE("a near miss is named") {
    using namespace std::string_view_literals;
    const auto [text, cause] = GENERATE(table<std::string_view, const char*>({
        {"{\"v\":4 // four\n}", "allow_comments"},
        {"/* a */ {\"v\":4}", "allow_comments"},
        {R"({"v":4,})",
         "trailing comma, which JSON does not allow; the option allow_trailing_commas"},
        {"{'v':4}", "single quote"},
        {"{“v”:4}", "curly quote"},
        {R"({"v":NaN})", "NaN, which JSON"},
        {R"({"v":-Infinity})", "Infinity, which JSON"},
        {R"({"v":True})", "lower case"},
        {"```json\n{\"v\":4}\n```", "Markdown"},
        {"{\"caf\xE9\":4}", "Latin-1"},
        {"\xFF\xFE{\0}\0"sv, "UTF-16"},
        {"{\0\"\0v\0"sv, "UTF-16"},
        {"\0{\0}"sv, "UTF-16"},
        {R"({"v":"4"})", "a number in quotes; the field's rule quoted()"},
        {"{\"v\":4}\n{\"v\":5}\n", "JSON Lines"},
        {" \n", "the input is empty"},
        {R"({"v":4)", "cut off"},
        {R"({"x":tr)", "cut off"},
        {"{\"x\":\"\xE2\x82", "cut off"},
        {R"({"x":"\ud83d)", "cut off"},
        {R"({"x":"C:\data"})", "a backslash itself"},
    }));
    CHECK_THAT(read_error<V>(text).message(), contains(cause));
    CHECK(refusal<V>(R"({"v":4,})") == "syntax 1:7");
}

TEST_CASE("comments and trailing commas are read where allowed, and positions stay right") {
    constexpr Reading relaxed{{.allow_comments = true, .allow_trailing_commas = true}};
    CHECK(rewrite<Value>("// é\n{\"a\": [1, 2, /* \"x */], \"b//\": \"/*\",}//", relaxed) ==
          R"({"a":[1,2],"b//":"/*"})");
    CHECK(refusal<V>("/* é\n é */ {\"v\": true,}", relaxed) == "type_mismatch /v 2:13");
    CHECK(read<std::vector<RawJson>>("[[1,/**/]]", relaxed)[0].text == "[1     ]");
    CHECK(refusal<Value>("[,]", relaxed) == "syntax /0 1:2");
    CHECK(refusal<Value>("[1,,]", relaxed) == "syntax /1 1:4");
    CHECK(refusal<Value>("[1/**/2]", relaxed) == "syntax 1:7");
    CHECK_THAT(read_error<Value>("[1] /* open", relaxed).reason, contains("never closed"));
    CHECK(refusal<Value>("[1,]", {{.allow_comments = true}}) == "syntax 1:3");
    CHECK(refusal<Value>("[1/**/]", {{.allow_trailing_commas = true}}) == "syntax 1:3");
}

TEST_CASE("unknown and repeated keys are refused on request, by the call or the serializer") {
    const Error unknown = read_error<Order>(R"({"id":1,"qyt":2})", {{.refuse_unknown_keys = true}});
    CHECK(summary(unknown) == "unknown_key /qyt 1:9");
    CHECK_THAT(unknown.reason, contains("did you mean \"qty\"?"));

    const auto strict = load_all({.read = {.refuse_repeated_keys = true}});
    const Reading how{.backends = &strict};
    CHECK(refusal<V>(R"({"v":4,"v":5})", how) == "repeated_key /v 1:8");
    CHECK(refusal<Value>(R"([{"v":4,"v":5}])", how) == "repeated_key /0/v 1:9");
    CHECK(refusal<std::map<int, int>>(R"({"1":4,"1":5})", how) == "repeated_key /1 1:8");
    CHECK(read<V>(R"({"x":{"a":1,"a":2},"v":5})", how).v == 5);
}

TEST_CASE("pretty text is the same from every backend") {
    for (const Serializer& json : all_backends()) {
        CHECK(
            json->serialize(json->deserialize<Value>(R"({"a":[1,{}],"b":[]})"), {.pretty = true}) ==
            "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}");
    }
}

TEST_CASE("an excerpt shows the place with a caret, also in a huge line") {
    CHECK(excerpt("[1,\n\t\"é\", \x1b]\r\nnext", 11) == "\\t\"é\", \\x1b]\n       ^");
    const std::string huge = std::string(3'000'000, 'a') + "!" + std::string(3'000'000, 'b');
    CHECK(excerpt(huge, 3'000'000) == "..." + std::string(48, 'a') + "!" + std::string(47, 'b') +
                                          "...\n" + std::string(51, ' ') + "^");
    CHECK(excerpt("", 0) == "\n^");
}

} // namespace jsonplug::test
