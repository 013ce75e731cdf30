#include "core/everywhere.hpp"
#include "value/random_values.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <list>
#include <map>
#include <ranges>
#include <set>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

namespace jsonplug::test {
namespace {

struct Server {
    std::string host;
    int port = 0;
    int connections = 0;
};

[[maybe_unused]] constexpr auto jsonplug_rules(For<Server> /*type*/) {
    return rule::rules(rule::field<&Server::connections>.skip());
}

enum Level { low, high };

static_assert(std::ranges::random_access_range<Value> &&
              std::ranges::random_access_range<const Value>);
static_assert(!std::is_convertible_v<Value, int> && !std::is_convertible_v<Value, std::string>);
static_assert(!std::is_convertible_v<std::vector<Server>, Value>);
static_assert(!std::is_convertible_v<std::vector<char>, Value>);
static_assert(!std::is_convertible_v<std::multimap<std::string, int>, Value>);
static_assert(!std::is_constructible_v<Value, int*>);
static_assert(!std::is_constructible_v<Value, char> && !std::is_constructible_v<Value, char32_t>);
static_assert(std::is_convertible_v<std::int8_t, Value> &&
              std::is_convertible_v<std::uint8_t, Value>);
// It would change a part that a temporary has given away.
static_assert(!std::is_assignable_v<Value, int>);

// Each of these would lose a level.
template <class... Cells>
concept TakesRow = requires(Cells... cells) { Array{{cells...}}; };
static_assert(!TakesRow<int> && !TakesRow<const char*, int> && !TakesRow<int, int, int> &&
              !TakesRow<Value, Value>);

/// What one piece of code, compiled for either library, sees of a value and makes of it.
template <class Json> std::string transcript(const std::string& text, const std::string& key) {
    std::ostringstream log;
    const auto step = [&](const char* name, auto work) {
        Json json = Json::parse(text);
        log << '\n' << name << ": ";
        try {
            work(json);
            log << " -> " << json.dump();
        } catch (const std::exception&) {
            log << "throws";
        }
    };
    step("kind", [&](const Json& json) {
        log << json.type_name() << json.is_boolean() << json.is_number_integer()
            << json.is_number_unsigned() << json.is_number_float() << json.is_primitive()
            << json.is_structured() << json.empty() << json.count(key) << json.contains(key);
    });
    step("dump", [&](const Json& json) { log << json.dump(2); });
    step("at key", [&](Json& json) { log << json.at(key); });
    step("at index", [&](Json& json) { log << json.at(1); });
    step("find", [&](Json& json) {
        if (const auto found = json.find(key); found != json.end()) {
            log << found.key() << found.value() << found->empty();
        }
    });
    step("value", [&](const Json& json) { log << json.value(key + "?", "none"); });
    step("ends", [&](Json& json) { json.empty() ? log : log << json.front() << json.back(); });
    step("loop", [&](Json& json) {
        for (auto& element : json) {
            log << element;
            element = 7;
        }
    });
    step("items", [&](Json& json) {
        for (const auto& item : std::as_const(json).items()) {
            log << item.key() << item.value();
        }
        for (auto& [name, element] : json.items()) {
            element = name;
        }
    });
    step("emplace", [&](Json& json) {
        const auto [member, is_new] = json.emplace(key, 5);
        log << *member << is_new;
    });
    step("emplace_back", [&](Json& json) { log << json.emplace_back("x"); });
    step("insert", [&](Json& json) { log << *json.insert(json.begin(), 3); });
    step("erase key", [&](Json& json) { log << json.erase(key); });
    step("erase index", [&](Json& json) { json.erase(1); });
    step("erase while looping", [&](Json& json) {
        for (auto at = json.begin(); json.is_structured() && at != json.end();) {
            at = at->is_primitive() ? json.erase(at) : std::next(at);
        }
    });
    step("update", [&](Json& json) { json.update(Json::parse(R"({"a":{"b":null},"z":1})")); });
    step("update and merge", [&](Json& json) {
        json["a"] = Json::parse(R"({"b":1,"c":{"d":2}})");
        json.update(Json::parse(R"({"a":{"b":null,"c":{"e":3}},"z":{}})"), true);
    });
    step("clear", [&](Json& json) { json.clear(); });
    step("containers", [&](Json& json) {
        json = std::map<std::string, std::list<std::set<int>>>{{key, {{2, 1}, {}}}};
        json["bits"] = std::vector<bool>{true, false};
        json["names"] = std::array<const char*, 2>{"a", "b"};
        json["more"].push_back(std::deque<std::string>{key});
    });
    return log.str();
}

} // namespace

TEST_CASE("the same code does the same with a Value and with nlohmann::ordered_json") {
    RandomValues random(1);
    for (int round = 0; round < 200; ++round) {
        const std::string text = random.value(2).dump();
        const std::string key = random.key();
        INFO(text);
        REQUIRE(transcript<Value>(text, key) == transcript<nlohmann::ordered_json>(text, key));
    }
}

TEST_CASE("a Value is parsed from a text or a stream") {
    std::istringstream stream(R"( {"a": [1]} )");
    CHECK(Value::parse(stream) == Object{{"a", Array{1}}});
    CHECK(Value::parse("[1, /* two */ 2]", {.allow_comments = true}).size() == 2);
    CHECK(summary(thrown_by([] { Value::parse("[1,\n x]"); })) == "syntax /1 2:2");
}

TEST_CASE("a member is read with a fallback, and errors name its key") {
    const Value config = Value::parse(R"({"port":8080,"host":null,"a/b":[1,"x"],"name":"n"})");
    CHECK(config.value("port", 80) == 8080);
    CHECK(config.value("absent", 80) == 80);
    static_assert(std::is_same_v<decltype(config.value("host", "local")), std::string>);
    CHECK(config.value("host", "local") == "local");
    CHECK(config.value("name", "local") == "n");
    CHECK(config.value("a/b", Array()).size() == 2);
    CHECK(config["name"].get<std::string_view>().data() == config["name"].string().data());
    CHECK(summary(thrown_by([&] { config.value("port", "80"); })) == "type_mismatch /port");
    CHECK(summary(thrown_by([&] { config.value<std::uint8_t>("port", 1); })) ==
          "out_of_range /port");
    CHECK(summary(thrown_by([&] { config.value("a/b", std::vector<int>()); })) ==
          "type_mismatch /a~1b/1");
    CHECK(thrown_by([&] { config.at("user"); }).reason == R"(missing field "user")");
    CHECK(thrown_by([&] { config["host"]["ip"]; }).reason ==
          R"(expected an object, found null, which has no key "ip")");
    CHECK(thrown_by([&] { config["a/b"].at(2); }).reason ==
          "there is no element 2 in an array of 2");
    CHECK(thrown_by([&] { config.at(3); }).reason ==
          "expected an array, found an object, which has no element 3");
}

TEST_CASE("get_to keeps what is not mapped") {
    Server server{"old", 1, 12};
    CHECK(Value(Object{{"host", "new"}, {"port", 2}}).get_to(server).host == "new");
    CHECK(server.connections == 12);
    Value value = Value::parse("[[1,2]]");
    CHECK(value[0].get_to(value) == Array{1, 2});
}

TEST_CASE("what has no answer is an error, and changes nothing") {
    Value value = Array{1};
    Value other = Array{1};
    CHECK(thrown_by([&] { Value(Array()).front(); }).code == ErrorCode::wrong_length);
    CHECK(thrown_by([&] { Value().back(); }).code == ErrorCode::type_mismatch);
    CHECK(thrown_by([&] { value.begin().key(); }).code == ErrorCode::type_mismatch);
    CHECK(thrown_by([&] { value.erase(value.end()); }).code == ErrorCode::out_of_range);
    CHECK(thrown_by([&] { value.erase(other.begin()); }).code == ErrorCode::out_of_range);
    CHECK(thrown_by([&] { value.insert(other.end(), 1); }).code == ErrorCode::out_of_range);
    CHECK(thrown_by([&] { value[0].size(); }).code == ErrorCode::type_mismatch);
    CHECK(value == other);
}

TEST_CASE("a Value works with the standard algorithms") {
    Value numbers = std::vector{3, 1, 2};
    std::ranges::sort(numbers, {}, [](const Value& number) { return number.get<int>(); });
    numbers.insert(numbers.end(), numbers.begin(), numbers.end());
    numbers.erase(std::remove(numbers.begin(), numbers.end(), 2), numbers.end());
    std::ranges::copy(Value("last"), std::back_inserter(numbers));
    CHECK(numbers == Array{1, 3, 1, 3, "last"});

    std::string keys;
    for (const auto& [key, value] :
         Value::parse(R"({"a long key, kept on the heap":1,"b":2})").items()) {
        keys += key + value.dump();
    }
    CHECK(keys == "a long key, kept on the heap1b2");
}

TEST_CASE("braces around one value make that value, and around more they are refused") {
    std::string text(100, 'x');
    const char* const bytes = text.data();
    const Value moved{std::move(text)};
    CHECK(moved.string().data() == bytes);
    CHECK(Value{5} == 5);
    CHECK(Value{Value{Array{1, 2}}}.dump() == "[1,2]");
    CHECK_THAT(thrown_by([] { Value{1, 2}.dump(); }).reason, contains("Array{"));
}

TEST_CASE("a loop over a part of a temporary sees its elements") {
    const auto fetch = [] {
        return Value::parse(R"({"a":[[1,2],[3]],"s":"a text on the heap!"})");
    };
    const auto constant = [&]() -> const Value {
        return fetch();
    }; // NOLINT(readability-const-return-type)
    const auto check = [](auto make) {
        std::string seen;
        for (const Value& number : make()["a"][0]) {
            seen += number.dump();
        }
        for (const Value& number : make().at("a").at(1).array()) {
            seen += number.dump();
        }
        for (const auto& [index, number] : make().at_pointer("/a").front().items()) {
            seen += index + number.dump();
        }
        for (const Member& member : make().object()) {
            seen += member.key;
        }
        for (const char letter : make().back().string()) {
            seen += letter;
        }
        CHECK(seen == "1230112asa text on the heap!");
        static_assert(!std::is_reference_v<decltype(make()["a"])> &&
                      !std::is_reference_v<decltype(make().storage())> &&
                      !std::is_reference_v<decltype(make().object()["a"])>);
    };
    check(fetch);
    check(constant);
    CHECK(fetch()["absent"].is_null());
}

TEST_CASE("values are ordered by kind, and then by their exact content") {
    Value rising = Value::parse(R"([null, false, true, -1e300, -18446744073709551617,
        -18446744073709551616.0, -10, -9.5, -9, -0.5, 0, 0.5, 2, 9007199254740992.0,
        9007199254740993, 9007199254740994.0, 18446744073709551615, 18446744073709551616.0,
        18446744073709551617, 1e300, {}, {"b":1,"a":1}, {"a":2}, {"b":0}, [], [1], [1,[]], [1.5],
        "", "Z", "z", "é"])");
    rising.insert(rising.begin() + 20, HUGE_VAL);
    for (std::size_t i = 0; i < rising.size(); ++i) {
        for (std::size_t j = 0; j < rising.size(); ++j) {
            INFO(i << " and " << j);
            REQUIRE(((rising[i] <=> rising[j]) == (i <=> j)));
        }
    }
    CHECK(std::set<Value>{1, 1.0, -0.0, 0}.size() == 2);
    CHECK(((Value(std::nan("")) <=> 1) == std::partial_ordering::unordered));
    CHECK((2 < Value(2.5)));

    RandomValues random(8);
    for (int round = 0; round < 2000; ++round) {
        const Value a = random.value(2);
        const Value b = random.value(2);
        REQUIRE(std::is_eq(a <=> b) == (a == b));
        REQUIRE((a < b) == (nlohmann::json::parse(a.dump()) < nlohmann::json::parse(b.dump())));
    }
}

#ifdef __cpp_lib_format
TEST_CASE("std::format gives a value's JSON text") {
    CHECK(std::format("{} {:>5}", Value(Array{1, "a"}), Value(true)) == R"([1,"a"]  true)");
}
#endif

TEST_CASE("a Value made from a number holds the number that is written for it") {
    for (const float number : {0.1f, 7.038531e-26f, 16777216.0f, -0.0f, 3.4028235e38f}) {
        CHECK_FALSE(first_difference(number, Value::from(number)));
    }
    CHECK(Value(std::vector{0.1f}).dump() == "[0.1]");
    CHECK(Value(0.5L).dump() == "0.5");
    CHECK(Value(high).dump() == "1");
    CHECK(Value(std::vector<bool>{true}[0]).dump() == "true");
    CHECK(Value(std::atomic<std::uint64_t>(UINT64_MAX)).dump() == "18446744073709551615");
    CHECK(Value(std::atomic<float>(0.1f)).dump() == "0.1");
}

TEST_CASE("a container of any mapped type can be assigned") {
    Value value;
    value["servers"] = std::vector<Server>{{"a", 1}};
    value["by_id"] = std::map<int, std::string>{{7, "x"}};
    value["values"] = std::unordered_map<std::string, Value>{{"k", nullptr}};
    CHECK(value.dump() ==
          R"({"servers":[{"host":"a","port":1}],"by_id":{"7":"x"},"values":{"k":null}})");
}

TEST_CASE("each kind is told apart") {
    using enum Value::Kind;
    std::vector<Value::Kind> kinds;
    for (const Value& value :
         Value::parse(R"([null,true,-1,18446744073709551615,18446744073709551616,1.0,"",[],{}])")) {
        kinds.push_back(value.kind());
    }
    CHECK(kinds ==
          std::vector{null, boolean, integer, integer, integer, real, string, array, object});
}

TEST_CASE("equal values have one hash, and others seldom do") {
    const std::hash<Value> hash;
    CHECK(hash(Value::parse(R"({"a":1,"b":[0,18446744073709551616]})")) ==
          hash(Value::parse(R"({"b":[-0.0,18446744073709551616.0],"a":1.0})")));
    RandomValues random(2);
    std::unordered_set<Value> values;
    std::set<std::size_t> hashes;
    std::set<std::string> sorted_texts;
    for (int round = 0; round < 2000; ++round) {
        const Value value = random.value(2);
        values.insert(value);
        hashes.insert(hash(value));
        sorted_texts.insert(nlohmann::json::parse(value.dump()).dump());
    }
    CHECK(values.size() == sorted_texts.size());
    CHECK(hashes.size() == sorted_texts.size());
}

TEST_CASE("an Object finds its keys after any insertion and erasure") {
    RandomValues random(3);
    std::vector<std::string> keys;
    Object object;
    for (int round = 0; round < 1500; ++round) {
        const std::string key = std::to_string(random.below(150));
        const auto known = std::ranges::find(keys, key);
        REQUIRE(object.position_of(key) == static_cast<std::size_t>(known - keys.begin()));
        if (known != keys.end()) {
            keys.erase(known);
            object.erase(key);
        } else {
            const std::size_t position = random.below(keys.size() + 1);
            keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(position), key);
            object.insert_at(position, {key, round});
        }
    }
    CHECK(std::ranges::equal(keys, object, {}, {}, &Member::key));
}

TEST_CASE("an Object made of members is as if they were added one by one") {
    RandomValues random(4);
    for (const unsigned count : {0U, 5U, 16U, 17U, 200U}) {
        std::vector<Member> members;
        Object added;
        for (unsigned i = 0; i < count; ++i) {
            members.push_back({std::to_string(random.below(count)), i});
            added[members.back().key] = i;
        }
        const Object made = Object::of(members);
        CHECK_FALSE(first_difference(made, added));
        CHECK(added == made);
    }
}

TEST_CASE("a value of any depth is copied, compared, hashed and destroyed") {
    constexpr std::size_t depth = 100'000;
    const Value deep = nested(depth, Array{1, Array{2}, 3});
    Value copy = deep;
    CHECK((copy == deep));
    CHECK(std::hash<Value>()(copy) == std::hash<Value>()(deep));
    copy = nested(depth, Array{1, Array{2}, 4});
    CHECK((copy != deep));
    CHECK((copy > deep));
    CHECK(first_difference(copy, deep).value().size() == 2 * depth + 2);
    CHECK(thrown_by([&] { deep.dump(); }).code == ErrorCode::too_deep);
}

} // namespace jsonplug::test
