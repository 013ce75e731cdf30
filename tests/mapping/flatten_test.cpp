// Keys that stand in an object only for some of its values, and tags that may be missing.
#include "mapping/one_way.hpp"

namespace jsonplug::test {
namespace {

using namespace rule;

struct Place {
    int x = 0;
    int y = 0;
    bool is_on_map() const { return x >= 0; }
};
constexpr auto jsonplug_rules(For<Place>) {
    return rules(field<&Place::x>.alias("east"), checked_by<&Place::is_on_map>);
}

struct Caption {
    std::optional<std::string> text;
};

struct Photo {
    int id = 0;
    std::optional<Place> place{};
    std::optional<Caption> caption{};
};
constexpr auto jsonplug_rules(For<Photo>) {
    return rules(all_defaulted, refuse_unknown_keys, field<&Photo::place>.flatten(),
                 field<&Photo::caption>.flatten());
}

struct Opened {
    int door = 0;
    std::optional<Place> place{};
};
constexpr auto jsonplug_rules(For<Opened>) {
    return rules(field<&Opened::place>.flatten());
}

class Closed {
public:
    explicit Closed(int code) : code_(code) {}
    int code() const { return code_; }

private:
    int code_;
};
constexpr auto jsonplug_rules(For<Closed>) {
    return constructor<&Closed::code>("code");
}

using Change = std::variant<Opened, Closed>;
constexpr auto jsonplug_rules(For<Change>) {
    return rules(tag("type"));
}

struct Entry {
    int id = 0;
    Change change;
    Object rest{};
};
constexpr auto jsonplug_rules(For<Entry>) {
    return rules(field<&Entry::change>.flatten(), field<&Entry::rest>.unknown_keys());
}

struct First {
    int gold = 0;
};
struct Second {
    int coins = 0;
};
using Save = std::variant<First, Second>;
constexpr auto jsonplug_rules(For<Save>) {
    return rules(tag("version"), alternative<First>(1), alternative<Second>(2),
                 default_alternative<First>);
}

struct Beside {
    Save save;
};
constexpr auto jsonplug_rules(For<Beside>) {
    return rules(field<&Beside::save>.tagged_by("v"));
}

struct Slot {
    Save save;
    int slot = 0;
};
constexpr auto jsonplug_rules(For<Slot>) {
    return rules(field<&Slot::save>.flatten());
}

struct Asset {
    int id = 0;
    Value extras{};
};
constexpr auto jsonplug_rules(For<Asset>) {
    return rules(field<&Asset::extras>.unknown_keys());
}

} // namespace

TEST_CASE("a tree keeps unknown keys as a map does") {
    CHECK(rewrite<Asset>(R"({"b":[1],"id":1,"a":2})") == R"({"id":1,"b":[1],"a":2})");
    CHECK(read<Asset>(R"({"id":1})").extras.is_null());
    CHECK(written(Asset{.extras = 5}) == "type_mismatch");
}

TEST_CASE("a flattened optional is empty without its keys, and whole with any") {
    CHECK(rewrite<Photo>("{}") == R"({"id":0})");
    CHECK(rewrite<Photo>(R"({"y":3,"text":"a","id":1,"east":2})") ==
          R"({"id":1,"x":2,"y":3,"text":"a"})");
    CHECK(refusal<Photo>(R"({"x":2})") == "missing_field 1:7");
    CHECK(refusal<Photo>(R"({"x":2,"y":"3"})") == "type_mismatch /y 1:12");
    CHECK(refusal<Photo>(R"({"x":2,"y":3,"east":4})") == "repeated_key /east 1:14");
    CHECK(refusal<Photo>(R"({"x":2,"y":3,"z":4})") == "unknown_key /z 1:14");
    CHECK(refusal<Photo>(R"({"":2})") == "unknown_key / 1:2");
    CHECK(refusal<Photo>(R"({"x":-2,"y":3})") == "invalid_value 1:14");
    CHECK(stays_on_fast_path<Photo>(R"({"x":2,"id":1,"y":3})"));

    Photo photo{.place = Place{1, 2}};
    builtin().deserialize_into("{}", photo);
    CHECK_FALSE(photo.place);
}

TEST_CASE("a flattened optional that would not read back is not written") {
    CHECK(written(Photo{.caption = Caption{}}) == "invalid_value");
    CHECK(written(Photo{.place = Place{-1, 0}}) == "invalid_value");
}

TEST_CASE("a flattened variant has the keys of the alternative that its tag names") {
    CHECK(rewrite<Entry>(R"({"door":4,"x":1,"y":2,"id":1,"type":"Opened"})") ==
          R"({"id":1,"type":"Opened","door":4,"x":1,"y":2})");
    CHECK(rewrite<Entry>(R"({"door":4,"code":7,"id":1,"type":"Closed"})") ==
          R"({"id":1,"type":"Closed","code":7,"door":4})");
    CHECK(refusal<Entry>(R"({"id":1,"door":4})") == "missing_field 1:17");
    CHECK(refusal<Entry>(R"({"id":1,"type":"Shut"})") == "unknown_value /type 1:16");
    CHECK(refusal<Slot>(R"({"slot":1,"gold":2,"Version":2})") == "unknown_key 1:31");
    CHECK(written(Entry{.change = Opened{}, .rest = {{"door", 1}}}) == "repeated_key /door");
    CHECK(stays_on_fast_path<Entry>(R"({"id":1,"code":7,"type":"Closed"})"));
}

TEST_CASE("default_alternative is read where the tag is missing") {
    CHECK(rewrite<Save>(R"({"gold":5})") == R"({"version":1,"gold":5})");
    CHECK(rewrite<Save>(R"({"coins":5,"version":2})") == R"({"version":2,"coins":5})");
    CHECK(refusal<Save>("{}") == "missing_field 1:2");
    CHECK(refusal<Save>(R"({"gold":5,"version":3})") == "unknown_value /version 1:21");
    CHECK(refusal<Save>(R"({"gold":5,"Version":2})") == "unknown_key 1:22");
    CHECK(rewrite<Beside>(R"({"save":{"gold":5}})") == R"({"v":1,"save":{"gold":5}})");
    CHECK(rewrite<Beside>(R"({"save":{"coins":5},"v":2})") == R"({"v":2,"save":{"coins":5}})");
    CHECK(rewrite<Slot>(R"({"slot":1,"gold":5})") == R"({"version":1,"gold":5,"slot":1})");
}

TEST_CASE("the schema of a group says which keys go together") {
    const Value photo = schema_of<Photo>()["$defs"]["Photo"];
    CHECK(photo["unevaluatedProperties"] == false);
    CHECK(photo["allOf"][0]["anyOf"][0]["required"].dump() == R"(["y"])");
    CHECK(photo["allOf"][0]["anyOf"][1].dump() ==
          R"({"properties":{"x":false,"east":false,"y":false}})");
    const Value saves = schema_of<Slot>()["$defs"]["Slot"]["allOf"][0]["anyOf"];
    CHECK(saves[0]["required"].dump() == R"(["gold"])");
    CHECK(saves[1]["required"].dump() == R"(["coins","version"])");

    struct Call {
        Slot slot;
    };
    const Value slots = schema_of<Call>({.strict = true})["properties"]["slot"]["anyOf"];
    CHECK(slots[1]["required"].dump() == R"(["version","coins","slot"])");
}

} // namespace jsonplug::test
