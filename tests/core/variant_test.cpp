#include "core/everywhere.hpp"
#include "core/mapped_types.hpp"

namespace jsonplug::test {
namespace {

struct Closed {
    int before;
    std::variant<Disc, Bar> body;
    RawJson after;
};
constexpr auto jsonplug_rules(For<Closed>) {
    return rule::rules(rule::field<&Closed::body>.tagged_by("type"));
}

} // namespace

TEST_CASE("the kind of token selects an alternative") {
    using Either =
        std::variant<std::monostate, bool, int, double, std::string, std::vector<int>, Bar>;
    std::vector<std::size_t> indices;
    for (const Either& either :
         read<std::vector<Either>>(R"([null,true,1,1.0,3000000000,"a",[1],{"len":2}])")) {
        indices.push_back(either.index());
    }
    CHECK(indices == std::vector<std::size_t>{0, 1, 2, 3, 3, 4, 5, 6});
    CHECK(rewrite<std::variant<std::string, double>>("2") == "2.0");
    CHECK(read<std::variant<std::chrono::duration<std::uint8_t>, double>>("300").index() == 1);
    CHECK(rewrite<std::variant<std::string, int>>("2.0") == "2");
    CHECK(read_error<std::variant<int, std::string>>("[]").reason ==
          "expected an integer or a string, found an array");
}

TEST_CASE("an inner tag may stand anywhere") {
    CHECK(std::get<Bar>(read<Shape>(R"({"len":3,"kind":"bar"})")).len == 3);
    CHECK(std::get<Bar>(read<Shape>(R"({"kind":"bar","len":3})")).len == 3);
    CHECK(std::get<Stock>(read<Shape>(R"({"bins":{"8":30},"kind":"stock"})")).bins.at(8) == 30);
    CHECK(write(Shape(Ping{})) == R"({"kind":"ping"})");
    CHECK(
        rewrite<std::vector<Shape>>(
            R"( [ {"x":{"kind":"disc"}, "y":"\"}", "len" : 1 , "\u006bind" : "b\u0061r"}, {"kind":"ping"}, {"r":2,"kind":"disc","z":[]} ] )") ==
        R"([{"kind":"bar","len":1},{"kind":"ping"},{"kind":"disc","r":2}])");
}

TEST_CASE("the tag alone decides, and its faults come in document order") {
    CHECK(refusal<Shape>(R"({"len":3,"kind":"disc"})") == "missing_field 1:23");
    CHECK_THAT(read_error<Shape>(R"({"len":3,"kind":"disc"})").reason, contains("\"r\""));
    CHECK(read_error<Shape>(R"({"len":3})").reason == "missing field \"kind\"");
    CHECK(refusal<Shape>("{}") == "missing_field 1:2");
    CHECK(refusal<Shape>(R"({"len":"x","kind":"bar"})") == "type_mismatch /len 1:8");
    CHECK(refusal<Shape>(R"({"len":"x","kind":"cone"})") == "unknown_value /kind 1:19");
    CHECK(refusal<Shape>(R"({"len":3,"kind":7})") == "type_mismatch /kind 1:17");
    CHECK(refusal<Shape>(R"({"len":3,,"kind":"bar"})") == "syntax 1:10");
    CHECK(refusal<Shape>(R"({"kind":"bar","len":3,"kind":"disc"})") == "repeated_key /kind 1:23");
    CHECK(refusal<Shape>("null") == "type_mismatch 1:1");
}

TEST_CASE("the fallback of an inner tag keeps the whole object") {
    CHECK(rewrite<std::vector<OpenShape>>(
              R"([{"h": 2,"kind":"cone"},null,{"kind":"cube" },{"kind":"bar","len":1}])") ==
          R"([{"h": 2,"kind":"cone"},null,{"kind":"cube" },{"kind":"bar","len":1}])");
    CHECK(std::get<Unknown>(read<OpenShape>(R"({"h":2,"kind":"cone"})")).tag == "cone");
    CHECK(refusal<OpenShape>(R"({"kind":"cone","kind":"cone"})") == "repeated_key /kind 1:16");
    CHECK(write_refusal(OpenShape(Unknown{"cone", {"{}"}})) == "invalid_value");
    CHECK(write_refusal(OpenShape(Unknown{"bar", {R"({"kind":"bar"})"}})) == "invalid_value");
}

TEST_CASE("a sibling tag may stand before or after its body") {
    const auto envelope = read<Envelope>(R"({"kind":"cone","body":{"h":2}})");
    CHECK(std::get<Unknown>(envelope.body) == Unknown{"cone", {R"({"h":2})"}});
    CHECK(rewrite<Envelope>(R"({"body":[1, 2],"kind":"cone"})") ==
          R"({"kind":"cone","body":[1, 2]})");
    CHECK(rewrite<Closed>(
              R"({"body":{"len":1},"before":2,"body":{"len":3},"after":[ 4 ],"type":"Bar"})",
              {{.allow_repeated_keys = true}}) ==
          R"({"before":2,"type":"Bar","body":{"len":3},"after":[ 4 ]})");
    CHECK(refusal<Closed>(R"({"body":{"len":1},"type":"Cone"})") == "unknown_value /type 1:26");
    CHECK(refusal<Closed>(R"({"body":{"len":1},"type":"Disc"})") == "missing_field /body 1:17");
    CHECK(refusal<Envelope>(R"({"kind":"bar","kind":"disc"})") == "repeated_key /kind 1:15");
    CHECK(read_error<Envelope>(R"({"body":{"len":1}})").reason == "missing field \"kind\"");
    CHECK(read_error<Envelope>(R"({"kind":"bar"})").reason == "missing field \"body\"");
}

} // namespace jsonplug::test
