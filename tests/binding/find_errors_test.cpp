// find_errors and merge_into.
#include "core/everywhere.hpp"
#include "core/generated.hpp"
#include "core/mapped_types.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/patch.hpp>

namespace jsonplug::test {
namespace {

using namespace jsonplug::rule;

struct Server {
    std::string host = "localhost";
    std::uint16_t port = 80;
    int connections = 0;
};
constexpr auto jsonplug_rules(For<Server> /*type*/) {
    return rules(field<&Server::host>.defaulted(), field<&Server::port>.alias("listen"),
                 field<&Server::connections>.skip());
}

struct Settings {
    Server server;
    std::optional<Server> proxy;
    std::map<std::string, Server> peers;
    std::vector<Server> spares;
    std::array<int, 2> range{};
};

struct Cat {
    int lives;
};
struct Dog {
    bool barks;
};
using Pet = std::variant<Cat, Dog>;
constexpr auto jsonplug_rules(For<Pet> /*type*/) {
    return rules(tag("type"));
}

int conversions = 0;
struct Even {
    int value = 0;
};
struct Sum {
    int total = 0;
};

} // namespace
} // namespace jsonplug::test

template <> struct jsonplug::Converter<jsonplug::test::Even> {
    static int to_json(const test::Even& even) { return even.value; }
    static test::Even from_json(int value) {
        return value % 2 == 0 ? test::Even{value} : throw ConversionError("odd");
    }
};

template <> struct jsonplug::Converter<jsonplug::test::Sum> {
    static std::vector<test::Even> to_json(const test::Sum& sum) { return {{sum.total}}; }
    static test::Sum from_json(const std::vector<test::Even>& parts) {
        ++test::conversions;
        return {static_cast<int>(parts.size())};
    }
};

namespace jsonplug::test {
namespace {

/// "code path" for each error, which all backends must agree on.
template <class T> std::string mistakes(std::string_view text, ReadOptions options = {}) {
    const std::vector<Error> errors = builtin().find_errors<T>(text, options);
    for (const Serializer& json : all_backends()) {
        REQUIRE(json->find_errors<T>(text, options) == errors);
        const auto result = json->try_deserialize<T>(text, options);
        REQUIRE(result.has_value() == errors.empty());
        REQUIRE((result || result.error() == errors.front()));
    }
    std::string all;
    for (const Error& error : errors) {
        all += (all.empty() ? "" : ", ") + std::string(to_string(error.code)) + " " + error.path;
    }
    return all;
}

Settings running_settings() {
    return {{"a", 1, 7}, Server{"b", 2, 8}, {{"x", {"c", 3, 9}}}, {{"d", 4, 10}}, {5, 6}};
}

} // namespace

TEST_CASE("find_errors lists every mistake in the order of the document") {
    CHECK(mistakes<Settings>(write(running_settings())).empty());
    CHECK(mistakes<Settings>(R"({"server":{"host":[1,{}],"port":70000},"peers":{"x":{},"y":3},)"
                             R"("range":[1,"2",3,"4"]})") ==
          "type_mismatch /server/host, out_of_range /server/port, missing_field /peers/x, "
          "type_mismatch /peers/y, type_mismatch /range/1, wrong_length /range, missing_field ");
    CHECK(builtin().find_errors<Settings>("{}").size() == 4);
    CHECK(mistakes<std::vector<double>>(R"([null,1.5,"x",2.5,1e999])") ==
          "type_mismatch /0, type_mismatch /2, out_of_range /4");
    CHECK(mistakes<std::map<int, bool>>(R"({"x":1,"1":1,"1":true})",
                                        {.refuse_repeated_keys = true}) ==
          "type_mismatch /x, type_mismatch /1, repeated_key /1");
    CHECK(mistakes<std::vector<Pet>>(
              R"([{"lives":"9","type":"Cat"},{"type":"Cow","x":1},{"barks":1},{"type":"Dog"}])") ==
          "type_mismatch /0/lives, unknown_value /1/type, missing_field /2, missing_field /3");
    CHECK(mistakes<std::vector<Document>>(R"([{"a":[1e999,2]},1e999,{"b":1}])") ==
          "out_of_range /0/a/0, out_of_range /1");
}

TEST_CASE("a syntax error, too much depth or the 100th error ends the list") {
    CHECK(mistakes<std::vector<int>>(R"([true,tru,true])") == "type_mismatch /0, syntax /1");
    CHECK(mistakes<int>("") == "empty_input ");
    const auto deep = builtin().find_errors<std::vector<int>>(std::string(2000, '['));
    REQUIRE(deep.size() == 2);
    CHECK(deep.back().code == ErrorCode::too_deep);
    const auto many = builtin().find_errors<std::vector<bool>>(write(std::vector<int>(300)));
    REQUIRE(many.size() == 100);
    CHECK(many.back().path == "/99");
    CHECK(load(Config{.limits = {.max_bytes = 2}})->find_errors<int>("123").at(0).code ==
          ErrorCode::too_large);
}

TEST_CASE("find_errors runs no converter on what holds a bad value") {
    conversions = 0;
    const auto errors = builtin().find_errors<std::vector<Sum>>(R"([[2,3,"x"],[4],[5]])");
    REQUIRE(errors.size() == 3);
    CHECK(errors[0].path + errors[1].path + errors[2].path == "/0/1/0/2/2/0");
    CHECK(conversions == 1);
}

TEST_CASE("on a damaged document, find_errors starts with the error of a read") {
    Random random(21);
    for (int round = 0; round < 300; ++round) {
        const std::string text =
            damage(damage(builtin().serialize(generate(random)), random), random);
        const auto errors = builtin().find_errors<Everything>(text);
        const auto result = builtin().try_deserialize<Everything>(text);
        INFO(text);
        REQUIRE(result.has_value() == errors.empty());
        REQUIRE((result || result.error() == errors.front()));
        REQUIRE(std::ranges::is_sorted(errors, {}, &Error::offset));
    }
}

TEST_CASE("merge_into changes what the patch names, and keeps all else") {
    for (const Serializer& json : all_backends()) {
        Settings settings = running_settings();
        json->merge_into(R"({"server":{"port":11},"proxy":{"host":null},)"
                         R"("peers":{"x":{"listen":13},"y":{"port":14}}})",
                         settings);
        CHECK(write(settings) ==
              R"({"server":{"host":"a","port":11},"proxy":{"host":"localhost","port":2},)"
              R"("peers":{"x":{"host":"c","port":13},"y":{"host":"localhost","port":14}},)"
              R"("spares":[{"host":"d","port":4}],"range":[5,6]})");
        CHECK(std::array{settings.server.connections, settings.proxy.value().connections,
                         settings.peers["x"].connections,
                         settings.spares.at(0).connections} == std::array{7, 8, 9, 10});

        json->merge_into(R"({"proxy":null,"peers":{"x":null},"spares":[]})", settings);
        CHECK((!settings.proxy && !settings.peers.contains("x") && settings.spares.empty()));
        CHECK(settings.peers.at("y").port == 14);
    }
}

TEST_CASE("a bad patch changes nothing") {
    Settings settings = running_settings();
    const auto refusal_of = [&](const char* patch, ReadOptions options = {}) {
        return summary(thrown_by([&] { builtin().merge_into(patch, settings, options); }));
    };
    CHECK(refusal_of(R"({"server":{"host":"z"},"range":[1]})") == "wrong_length /range");
    CHECK(refusal_of(R"({"server":{"host":"z","port":null}})") == "missing_field /server");
    CHECK(refusal_of(R"({"server":{"host":"z"},)") == "syntax 1:24");
    CHECK(refusal_of(R"({"serve":{}})", {.refuse_unknown_keys = true}) == "unknown_key /serve");
    CHECK(refusal_of("[]") == "type_mismatch");
    CHECK(write(settings) == write(running_settings()));
}

TEST_CASE("merge_into agrees with patching the object's Value and reading that") {
    Random random(22);
    for (int round = 0; round < 200; ++round) {
        Everything object = generate(random);
        const Value other = Value::from(generate(random));
        Value patch = Object();
        for (const Member& member : other.object()) {
            if (const auto choice = random() % 24; choice < 8) {
                patch[member.key] = choice == 0 ? Value() : member.value;
            }
        }
        Value expected = Value::from(object);
        apply_merge_patch(expected, patch);
        const auto reread = builtin().try_deserialize<Everything>(builtin().serialize(expected));
        const Value before = Value::from(object);
        REQUIRE(builtin().try_merge_into(builtin().serialize(patch), object).has_value() ==
                reread.has_value());
        REQUIRE(Value::from(object) == (reread ? Value::from(*reread) : before));
    }
}

} // namespace jsonplug::test
