// The schemas that model providers take for a tool.
#include "serializers.hpp"

namespace jsonplug::test {
namespace {

using namespace rule;

enum class Unit { metres, feet, other };
constexpr auto jsonplug_rules(For<Unit>) {
    return rules(fallback(Unit::other));
}

struct Stop {};
struct Go {
    bool fast;
};
using Order = std::variant<Stop, Go, Unknown>;
constexpr auto jsonplug_rules(For<Order>) {
    return rules(tag("do"));
}

struct Survey {
    std::uint8_t count = 1;
    float height;
    std::int64_t id;
    std::optional<Unit> unit;
    std::chrono::sys_seconds at;
    std::vector<Order> orders;
};
constexpr auto jsonplug_rules(For<Survey>) {
    return rules(field<&Survey::count>.defaulted().alias("n"),
                 field<&Survey::height>.min(0.5).described("Above ground"),
                 field<&Survey::id>.quoted());
}

struct Tree {
    std::vector<Tree> children;
};

struct Beside {
    std::variant<int, Go> value;
};
constexpr auto jsonplug_rules(For<Beside>) {
    return rules(field<&Beside::value>.tagged_by("type"));
}

template <class T> std::string strict_refusal() {
    return summary(thrown_by([] { return schema_of<T>({.strict = true}); }));
}

} // namespace

TEST_CASE("a strict schema requires every key, closes objects, and has only the rules' limits") {
    CHECK(schema_of<Survey>({.strict = true}) == Value::parse(R"({
      "type": "object",
      "properties": {
        "count": {"type": "integer"},
        "height": {"description": "Above ground", "type": "number", "minimum": 0.5},
        "id": {"type": "integer"},
        "unit": {"anyOf": [{"type": "string", "enum": ["metres", "feet", "other"]}, {"type": "null"}]},
        "at": {"type": "string", "format": "date-time"},
        "orders": {"type": "array", "items": {"anyOf": [
          {"type": "object", "properties": {"do": {"type": "string", "enum": ["Stop"]}},
           "required": ["do"], "additionalProperties": false},
          {"type": "object",
           "properties": {"do": {"type": "string", "enum": ["Go"]}, "fast": {"type": "boolean"}},
           "required": ["do", "fast"], "additionalProperties": false}]}}},
      "required": ["count", "height", "id", "unit", "at", "orders"],
      "additionalProperties": false})"));
}

TEST_CASE("in a strict schema only a type that holds itself goes by reference") {
    CHECK(schema_of<Tree>({.strict = true}).at_pointer("/properties/children/items/$ref") == "#");
    const Value boxed = schema_of<Box<Tree>>({.strict = true});
    CHECK(boxed.at_pointer("/properties/v/$ref") == "#/$defs/T1");
    CHECK(boxed.at_pointer("/$defs/T1/properties/children/items/$ref") == "#/$defs/T1");
}

TEST_CASE("a tag beside its content makes one closed object for each alternative") {
    const Value options =
        schema_of<Box<Beside>>({.strict = true}).at_pointer("/properties/v/anyOf");
    CHECK(options.size() == 2);
    CHECK(options.at_pointer("/1/properties/type/enum/0") == "Go");
    CHECK(options.at_pointer("/1/properties/value/required/0") == "fast");
}

TEST_CASE("a type without a strict form is an error with its place") {
    CHECK(strict_refusal<std::vector<Go>>() == "config");
    CHECK(strict_refusal<Order>() == "config");
    CHECK(strict_refusal<Box<std::map<std::string, int>>>() == "config /v");
    CHECK(strict_refusal<Box<Box<Value>>>() == "config /v/v");
    CHECK(strict_refusal<Box<std::pair<int, bool>>>() == "config /v");
}

} // namespace jsonplug::test
