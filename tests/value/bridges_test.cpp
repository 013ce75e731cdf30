#include "core/everywhere.hpp"
#include "support/files.hpp"
#include "value/random_values.hpp"

#include <jsonplug/boost_json.hpp>
#include <jsonplug/nlohmann.hpp>

namespace harbour {

struct Berth {
    int number = 0;
    std::string ship;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Berth, number, ship)

struct Port {
    std::vector<Berth> berths;
    nlohmann::json extra;
    std::optional<nlohmann::ordered_json> notes;
};

enum class Tide { low, high };
NLOHMANN_JSON_SERIALIZE_ENUM(Tide, {{Tide::low, "ebb"}, {Tide::high, "flood"}})

/// It has moved already, but stands inside a type that has not.
struct Crane {
    std::uint8_t tons = 0;
};

struct Buoy {
    int light = 0;
};

void tag_invoke(boost::json::value_from_tag /*tag*/, boost::json::value& json, const Buoy& buoy) {
    json = {{"lamp", buoy.light}};
}

Buoy tag_invoke(boost::json::value_to_tag<Buoy> /*tag*/, const boost::json::value& json) {
    return {boost::json::value_to<int>(json.at("lamp"))};
}

struct Chart {
    std::vector<Buoy> buoys;
    boost::json::object legend;
    boost::json::array depths;
    boost::json::value extra;
};

} // namespace harbour

template <>
struct nlohmann::adl_serializer<harbour::Crane> : jsonplug::ForNlohmann<harbour::Crane> {};

namespace jsonplug::test {

using namespace harbour;
using nlohmann::json;
using nlohmann::ordered_json;

TEST_CASE("a type's own functions for another library are used without being asked for") {
    CHECK(rewrite<std::vector<Tide>>(R"(["flood"])") == R"(["flood"])");
    CHECK(write(std::vector{Buoy{3}}) == R"([{"lamp":3}])");
}

TEST_CASE("another library's tree is read as its own parser reads it, and written back") {
    RandomValues random(8);
    std::vector<std::string> texts{R"({"b":1,"a":{"x":1},"b":1,"c":{"y\u0000":"\u0000"}})",
                                   "[-0,-9223372036854775808,18446744073709551615,1.0,0.5]"};
    for (int round = 0; round < 60; ++round) {
        texts.push_back(random.value().dump());
    }
    for (const std::string& text : texts) {
        INFO(text);
        CHECK(read<json>(text).dump() == json::parse(text).dump());
        CHECK(read<ordered_json>(text).dump() == ordered_json::parse(text).dump());
        CHECK(write(json::parse(text)) == json::parse(text).dump());
        CHECK(write(ordered_json::parse(text)) == Value::parse(text).dump());
        CHECK((read<boost::json::value>(text) == boost::json::parse(text)));
        CHECK(Value::parse(write(boost::json::parse(text))) == Value::parse(text));
    }
    CHECK(read<json>("5").is_number_unsigned());
    CHECK(read<boost::json::value>("5").is_int64());
    const std::string big = "18446744073709551617";
    CHECK(read<json>(big, {.may_decline = true}).dump() == json::parse(big).dump());
}

TEST_CASE("public documents are read as nlohmann/json reads them") {
    if (const auto corpus = test_data("corpus")) {
        for (const char* name : {"twitter.json", "github_events.json"}) {
            const std::string text = file_content(*corpus / name);
            const json expected = json::parse(text);
            for (const Serializer& backend : all_backends()) {
                CHECK((backend->deserialize<json>(text) == expected));
            }
        }
    }
}

TEST_CASE("errors in another library's tree are ours, with their place") {
    CHECK(read_error<json>("[1,\n{\"a\":tru}]") == read_error<Value>("[1,\n{\"a\":tru}]"));
    CHECK(refusal<json>(R"({"a":1,"a":2})", {{.refuse_repeated_keys = true}}) ==
          "repeated_key /a 1:8");
    CHECK(read_error<json>("1" + std::string(400, '0'), {.may_decline = true}).code ==
          ErrorCode::out_of_range);
    CHECK(write_refusal(Port{{}, json{{"a", {1, NAN}}}, {}}) == "not_finite /extra/a/1");
    CHECK(write_refusal(Port{{}, json{{"a", "\xFF"}}, {}}) == "invalid_encoding /extra/a");
    CHECK(write_refusal(Port{{}, json::binary({1}), {}}) == "invalid_value /extra");

    json deep;
    for (int level = 0; level < 20'000; ++level) {
        deep = json::array({std::move(deep)});
    }
    CHECK(write_refusal(deep) == "too_deep");
}

TEST_CASE("a type keeps its functions for nlohmann/json") {
    const std::string text =
        R"({"berths":[{"number":1,"ship":"Unicorn"}],"extra":{"a":[null]},"notes":{"z":1,"a":2}})";
    CHECK(read<Port>(text).berths.at(0).ship == "Unicorn");
    CHECK(rewrite<Port>(text) == text);
    const Error missing = read_error<Port>(R"({"berths":[{"number":1}],"extra":0})");
    CHECK(summary(missing) == "missing_field /berths/0 1:23");
    CHECK_THAT(missing.reason, contains("'ship'"));
    CHECK(refusal<Port>(R"({"berths":[{"number":"1","ship":""}],"extra":0})") ==
          "type_mismatch /berths/0 1:35");
}

TEST_CASE("nlohmann/json converts a type by its jsonplug mapping") {
    const json cranes = std::vector{Crane{40}};
    CHECK(cranes.dump() == R"([{"tons":40}])");
    CHECK(cranes.get<std::vector<Crane>>().at(0).tons == 40);
    Crane crane;
    CHECK(summary(thrown_by([&] { json{{"tons", 400}}.get_to(crane); })) == "out_of_range /tons");
}

TEST_CASE("a type keeps its functions for Boost.JSON") {
    const std::string text =
        R"({"buoys":[{"lamp":2}],"legend":{"a":1},"depths":[1.5],"extra":"x"})";
    CHECK(read<Chart>(text).buoys.at(0).light == 2);
    CHECK(rewrite<Chart>(text) == text);
    CHECK(refusal<Chart>(R"({"buoys":[{}]})") == "invalid_value /buoys/0 1:12");
    CHECK(refusal<Chart>(R"({"buoys":[{"lamp":"red"}]})") == "invalid_value /buoys/0 1:24");
    CHECK(refusal<Chart>(R"({"legend":[]})") == "type_mismatch /legend 1:12");
    CHECK(refusal<Chart>(R"({"depths":{}})") == "type_mismatch /depths 1:12");
}

TEST_CASE("each step of the example's move writes the same port") {
    const auto run = run_command(shell_word(JSONPLUG_FROM_NLOHMANN));
    REQUIRE(run.status == 0);
    std::istringstream lines(run.out);
    for (const char* place : {"but is string", "(at /berths/0)", "(at /berths/0/depth)"}) {
        std::string step;
        std::string written;
        std::string error;
        std::getline(std::getline(std::getline(lines, step), written), error);
        CHECK(Value::parse(written) == Value::parse(R"({"name": "Leith", "extra": {"tidal": true},
                                                        "berths": [{"number": 1, "depth": 9.5}]})"));
        CHECK_THAT(error, contains(place));
    }
}

} // namespace jsonplug::test
