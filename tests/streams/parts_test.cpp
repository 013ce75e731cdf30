// Reading a part of a document: one value, one array, or its start.
#include "serializers.hpp"

#include <set>
#include <sstream>

namespace jsonplug::test {
namespace {

using namespace rule;

enum class Colour { red, reddish };
struct GridPoint {
    int x = 7;
    int y = 8;
};
struct Circle {
    std::string label;
};
struct Square {
    int side = 0;
};
using Shape = std::variant<Circle, Square>;
constexpr auto jsonplug_rules(For<Shape>) {
    return rules(tag("kind"));
}

struct Call {
    std::string city = "?";
    std::optional<Colour> colour;
    std::vector<GridPoint> route;
    std::vector<Shape> shapes;
    std::map<std::string, std::chrono::year_month_day> days;
    std::set<std::string> words;
    std::optional<std::variant<GridPoint, Square, std::string>> either;
    Value extra;
    std::optional<int> limit = 5;

    bool is_sound() const { return route.size() != 3; }
};
constexpr auto jsonplug_rules(For<Call>) {
    return rules(field<&Call::city>.min_size(3).max_size(6), field<&Call::route>.min_size(2),
                 checked_by<&Call::is_sound>);
}

struct Note {
    std::u16string title;
    std::optional<Circle> circle;
    std::chrono::seconds wait{3};
    Decimal price;
};
constexpr auto jsonplug_rules(For<Note>) {
    return rules(field<&Note::circle>.flatten(), field<&Note::wait>.omit_default());
}

/// The members that differ from their initial values, or the error.
std::string so_far(std::string_view start, ReadOptions options = {}) {
    const auto tree = [](const Call& call) {
        return Value::from(std::tuple(call.city, call.colour, call.route, call.shapes, call.days,
                                      call.words, call.either, call.extra, call.limit));
    };
    std::set<std::string> outcomes;
    for (const Serializer& json : all_backends()) {
        const auto call = json->try_deserialize_partial<Call>(start, options);
        std::string outcome = call ? "" : summary(call.error());
        for (std::size_t index = 0; call && index < tree(*call).size(); ++index) {
            outcome += tree(*call)[index] != tree({})[index] ? tree(*call)[index].dump() : "";
        }
        outcomes.insert(outcome);
    }
    REQUIRE(outcomes.size() == 1);
    return *outcomes.begin();
}

std::string elements_at(const std::string& text, std::string_view pointer, ReadOptions options = {},
                        const JsonObjectSerializer& json = builtin()) {
    std::istringstream stream(text);
    std::string all;
    for (const auto& number : read_array_at<int>(json, stream, pointer, options)) {
        all += (number ? std::to_string(*number) : summary(number.error())) + ';';
    }
    return all;
}

} // namespace

TEST_CASE("deserialize_at reads the value at a pointer, in every format") {
    const auto document = Value::parse(
        R"({"meta":{"total":3,"a/b~":"x","":true},"items":[{"x":1,"y":2},{"x":3,"y":4}],"0":5})");
    for (const Serializer& format : every_serializer()) {
        INFO(format->name());
        const std::string bytes = format->serialize(document);
        CHECK(format->deserialize_at<int>(bytes, "/meta/total", {.refuse_unknown_keys = true}) ==
              3);
        CHECK(format->deserialize_at<std::string>(bytes, "/meta/a~1b~0") == "x");
        CHECK(format->deserialize_at<bool>(bytes, "/meta/"));
        CHECK(format->deserialize_at<int>(bytes, "/0") == 5);
        CHECK(format->deserialize_at<GridPoint>(bytes, "/items/1").y == 4);
        CHECK(format->deserialize_at<Value>(bytes, "") == document);
        CHECK(format->deserialize_at<RawJson>(bytes, "/items/0").text == R"({"x":1,"y":2})");
        CHECK_FALSE(format->deserialize_at<std::optional<int>>(bytes, "/nothing/here"));

        const auto fault = [&](std::string_view pointer) {
            const Error error = format->try_deserialize_at<int>(bytes, pointer).error();
            return std::string(to_string(error.code)) + ' ' + error.path;
        };
        CHECK(fault("/meta/sum") == "missing_field /meta");
        CHECK(fault("/items/2") == "wrong_length /items");
        CHECK(fault("/items/01") == "type_mismatch /items");
        CHECK(fault("/meta/total/x") == "type_mismatch /meta/total");
        CHECK(fault("/items/0") == "type_mismatch /items/0");
        CHECK(fault("meta") == "syntax ");
        CHECK(fault("/a~") == "syntax ");
    }
}

TEST_CASE("deserialize_at checks what it skips") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        CHECK(summary(json->try_deserialize_at<int>(R"({"a":1,"b":[tru]})", "/a").error()) ==
              "syntax /b/0 1:13");
        CHECK(summary(json->try_deserialize_at<int>(R"({"a":1} 2)", "/a").error()) == "syntax 1:9");
        CHECK(summary(json->try_deserialize_at<int>(R"({"a":1,"a":2})", "/a").error()) ==
              "repeated_key /a 1:8");
        CHECK(json->deserialize_at<int>(R"({"a":1,"a":1})", "/a") == 1);
        CHECK(json->deserialize_at<int>(R"({"a":1,"a":2})", "/a", {.allow_repeated_keys = true}) ==
              2);
    }
}

TEST_CASE("read_array_at gives the elements of an inner array, and checks the rest") {
    for (const Serializer& json : all_backends()) {
        CHECK(elements_at(R"({"a":"]","da\u0074a":[0,{"items":[1,true,3],"n":{}}],"z":null} )",
                          "/data/1/items", {}, *json) == "1;type_mismatch /data/1/items/1 1:37;3;");
    }
    CHECK(elements_at("[1,2]", "") == "1;2;");
    CHECK(elements_at(R"({"a":[]})", "/a").empty());
    CHECK(elements_at("/**/{\"b\":1/*,*/,// }\n\"a\":[1,],}//", "/a",
                      {.allow_comments = true, .allow_trailing_commas = true}) == "1;");
    CHECK(elements_at(R"({"b":1})", "/a") == "missing_field 1:8;");
    CHECK(elements_at(R"({"a":{}})", "/a") == "type_mismatch /a 1:6;");
    CHECK(elements_at(R"({"a":1})", "/a/b") == "type_mismatch /a 1:6;");
    CHECK(elements_at("{\"b\":\n [1,x],\"a\":[1]}", "/a") == "syntax /b/1 2:5;");
    CHECK(elements_at(R"({"a":[1],})", "/a") == "1;syntax 1:10;");
    CHECK(elements_at(R"({"a":[1],"b")", "/a") == "1;syntax 1:13;");
    CHECK(elements_at(R"({"a":[1]}})", "/a") == "1;syntax 1:10;");
    CHECK(elements_at(R"({"a":[1],"a":[2]})", "/a") == "1;repeated_key /a 1:14;");
    CHECK(elements_at("", "/a") == "empty_input 1:1;");
    CHECK(thrown_by([] { return elements_at("[]", "a"); }).code == ErrorCode::syntax);
}

TEST_CASE("read_array_at passes a value that is larger than max_bytes, and still checks it") {
    const auto json = load(Config{.backend = "builtin", .limits = {.max_bytes = 2000}});
    std::string large = builtin().serialize(std::vector(100, std::string(1000, 'x')));
    CHECK(elements_at(R"({"users":)" + large + R"(,"a":[1]})", "/a", {}, *json) == "1;");
    large.insert(large.size() - 1, ",?");
    CHECK(elements_at(R"({"users":)" + large + R"(,"a":[1]})", "/a", {}, *json)
              .starts_with("syntax /users/100 "));
}

TEST_CASE("deserialize_partial gives what has come, and leaves out what is cut") {
    const auto [start, expected] = GENERATE(table<std::string, std::string>({
        {"", ""},
        {R"( {"ci)", ""},
        {R"({"city" : )", ""},
        {R"({"city":")", R"("")"},
        {"{\"city\":\"S\xC3", R"("S")"},
        {R"({"city":"S\u00e3\ud83d\ude)", R"("Sã")"},
        {R"({"city":"Lis", "colour":"red)", R"("Lis")"},
        {R"({"colour":"red",)", R"("red")"},
        {R"({"limit":12)", ""},
        {R"({"limit":12 )", "12"},
        {R"({"limit":nul)", ""},
        {R"({"route":[{"x":1,"y":-)", R"([{"x":1,"y":8}])"},
        {R"({"route":[{"x":1,"y":2},{"x":1,"y":2},{"x":1,"y":2}])",
         R"([{"x":1,"y":2},{"x":1,"y":2},{"x":1,"y":2}])"},
        {R"({"shapes":[{"label":"a)", ""},
        {R"({"shapes":[{"kind":"Circle)", ""},
        {R"({"shapes":[{"kind":"Circle","label":"a)", R"([{"kind":"Circle","label":"a"}])"},
        {R"({"days":{"a":"2024-02-29","b":"2024-0)", R"({"a":"2024-02-29"})"},
        {R"({"words":["ab","ab)", R"(["ab"])"},
        {R"({"either":{"x":1,)", ""},
        {R"({"either":{"side":"","x":1,)", R"({"x":1,"y":8})"},
        {R"({"either":"so)", R"("so")"},
        {R"({"extra":{"a":[1,"b)", R"({"a":[1,"b"]})"},
        {R"({"unknown":[{"a":"b)", ""},
    }));
    INFO(start);
    CHECK(so_far(start) == expected);
}

TEST_CASE("deserialize_partial follows the rules of a type") {
    CHECK(builtin().deserialize_partial<Note>(R"({"title":"ab)").title == u"ab");
    CHECK(builtin().deserialize_partial<Note>(R"({"label":"ab)").circle.value().label == "ab");
    CHECK(builtin().deserialize_partial<Note>(R"({"wait":"1m)").wait.count() == 3);
    CHECK(builtin().deserialize_partial<Note>(R"({"price":"1.)").price.digits == "0");
}

TEST_CASE("a fault in what has come is an error, as in a whole document") {
    CHECK(so_far(R"({"limit":"ab)") == "type_mismatch /limit 1:10");
    CHECK(so_far(R"({"city":"Lisbonne)") == "wrong_length /city 1:9");
    CHECK(so_far(R"({"city":"L",)") == "wrong_length /city 1:9");
    CHECK(so_far(R"({"colour":"blue",)") == "unknown_value /colour 1:11");
    CHECK(so_far(R"({"route":[{"x":1},)") == "missing_field /route/0 1:17");
    CHECK(so_far(R"({"limit":01)") == "syntax /limit 1:10");
    CHECK(so_far(R"({"city" x)") == "syntax /city 1:9");
    CHECK(so_far(R"({"city":"Lis",})") == "syntax 1:14");
    CHECK(so_far(R"({"city":"Lis"})") == "missing_field 1:14");
    CHECK(so_far(R"({"extra":)" + std::string(600, '[')).starts_with("too_deep"));
    for (const Serializer& format : binary_formats()) {
        CHECK(format->try_deserialize_partial<Call>("").error().code == ErrorCode::config);
    }
}

TEST_CASE("every start of a good document can be read, also with the options that mend it") {
    const std::string text =
        "\xEF\xBB\xBF{\"city\": \"S\xE9\\ud83d\\ude00é\", /* a */ \"colour\": \"reddish\", // b\n"
        R"("route": [{"x": -1, "y": 2e1}, {"y": 3, "x": 4},], "shapes": [{"side": 2, "kind": "Square"}],)"
        R"("days": {"a": "2024-02-29"}, "words": ["a", "ab"], "either": {"side": 1},)"
        R"("extra": [true, false, null, 0.5, -Infinity], "limit": null})";
    constexpr ReadOptions options{.allow_comments = true,
                                  .allow_trailing_commas = true,
                                  .non_finite = NonFinite::literal,
                                  .replace_invalid_text = true};
    const std::string city = builtin().deserialize<Call>(text, options).city;
    for (std::size_t size = 0; size <= text.size(); ++size) {
        INFO(text.substr(0, size));
        const auto call = builtin().deserialize_partial<Call>(text.substr(0, size), options);
        CHECK((call.city == "?" || city.starts_with(call.city)));
    }
}

} // namespace jsonplug::test
