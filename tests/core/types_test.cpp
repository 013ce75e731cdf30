// The standard types, the vocabulary types and converters.
#include "core/everywhere.hpp"

#include <boost/uuid/uuid.hpp>

#include <deque>
#include <list>
#include <map>
#include <memory_resource>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace {

class Celsius {
public:
    explicit Celsius(double degrees = 0) : degrees_(degrees) {}
    double degrees() const { return degrees_; }

private:
    double degrees_;
};

struct Embedded {
    std::vector<int> numbers;
};
struct Money {
    std::int64_t cents = 0;
};

} // namespace

template <> struct jsonplug::Converter<Celsius> {
    static double to_json(const Celsius& value) { return checked(value.degrees()); }
    static Celsius from_json(double degrees) { return Celsius(checked(degrees)); }
    static double checked(double degrees) {
        if (degrees < -273.15) {
            throw ConversionError("below absolute zero");
        }
        return degrees;
    }
};

// JSON inside a string: the converter calls each serializer while one of them is calling it.
template <> struct jsonplug::Converter<Embedded> {
    static std::string to_json(const Embedded& value) {
        return test::all_backends().back()->serialize(value.numbers);
    }
    static Embedded from_json(const std::string& text) {
        Embedded value;
        for (const auto& json : test::all_backends()) {
            json->deserialize_into(text, value.numbers);
        }
        return value;
    }
};

template <> inline constexpr bool jsonplug::converted_at_run_time<Money> = true;

namespace jsonplug::test {
namespace {

namespace chrono = std::chrono;

struct Node {
    int value;
    std::unique_ptr<Node> next;
    std::vector<std::unique_ptr<Node>> children;
};
struct Profile {
    Tristate<std::string> nick;
};
struct Blob {
    std::string data;
};
constexpr auto jsonplug_rules(For<Blob>) {
    return rule::rules(rule::field<&Blob::data>.base64());
}
struct Raws {
    RawJson a;
    int between;
    std::vector<RawJson> b;
};
struct Book {
    int id;
    std::string title;
};

} // namespace

TEST_CASE("standard containers read and write") {
    CHECK(rewrite<std::deque<std::string>>(R"(["a","b"])") == R"(["a","b"])");
    CHECK(rewrite<std::list<std::list<int>>>("[[1,2],[]]") == "[[1,2],[]]");
    CHECK(rewrite<std::set<std::set<int>>>("[[3,1,3],[]]") == "[[],[1,3]]");
    CHECK(read<std::unordered_set<int>>("[1,2]") == std::unordered_set{1, 2});
    CHECK(rewrite<std::vector<bool>>("[true,false,true]") == "[true,false,true]");
    CHECK(rewrite<std::unordered_map<std::string, std::pair<int, bool>>>(R"({"a":[1,true]})") ==
          R"({"a":[1,true]})");
    CHECK(rewrite<std::tuple<>>("[]") == "[]");
    CHECK(refusal<std::set<int>>("[1,true]") == "type_mismatch /1 1:4");
}

TEST_CASE("pointers are nullable, and types may contain themselves") {
    const std::string text =
        R"({"value":1,"next":{"value":2,"children":[]},"children":[null,{"value":3,"children":[]}]})";
    CHECK(rewrite<Node>(text) == text);
    for (const Serializer& json : all_backends()) {
        const auto shared = std::make_shared<const int>(1);
        auto target = shared;
        json->deserialize_into("2", target);
        CHECK(*shared == 1);
        CHECK(*target == 2);
    }
}

TEST_CASE("pmr containers allocate only from their own resource") {
    for (const Serializer& json : all_backends()) {
        std::pmr::monotonic_buffer_resource arena(std::pmr::new_delete_resource());
        std::pmr::map<std::pmr::string, std::pmr::vector<std::pmr::string>> map(&arena);
        const std::string text = R"({"a key that needs the heap":["a value that needs the heap"]})";
        auto* const usual = std::pmr::set_default_resource(std::pmr::null_memory_resource());
        CHECK_NOTHROW(json->deserialize_into(text, map));
        std::pmr::set_default_resource(usual);
        CHECK(json->serialize(map) == text);
    }
}

TEST_CASE("a Tristate tells absent from null, and is written as read") {
    CHECK(read<Profile>("{}").nick.is_absent());
    CHECK(read<Profile>(R"({"nick":null})").nick.is_null());
    for (const char* text : {"{}", R"({"nick":null})", R"({"nick":"n"})"}) {
        CHECK(rewrite<Profile>(text) == text);
    }
}

TEST_CASE("times are RFC 3339") {
    using Time = chrono::sys_time<chrono::nanoseconds>;
    CHECK(read<chrono::sys_seconds>(R"("1970-01-02T01:00:00+01:00")").time_since_epoch().count() ==
          86400);
    CHECK(rewrite<Time>(R"("2024-02-29t23:30:00.5-01:00")") == R"("2024-03-01T00:30:00.500Z")");
    CHECK(rewrite<Time>(R"("1969-12-31T23:59:59.000000001Z")") ==
          R"("1969-12-31T23:59:59.000000001Z")");
    CHECK(rewrite<Time>(R"("2000-01-01T00:00:00Z")") == R"("2000-01-01T00:00:00Z")");
    CHECK(rewrite<std::map<chrono::sys_days, chrono::year_month_day>>(
              R"({"0001-01-01":"9999-12-31"})") == R"({"0001-01-01":"9999-12-31"})");
    CHECK(rewrite<chrono::milliseconds>("1500") == "1500");
    for (const char* bad :
         {R"("2023-02-29T00:00:00Z")", R"("2024-01-01T00:00:00")", R"("2024-01-01")",
          R"("2024-01-01T24:00:00Z")", R"("2024-01-01T00:00:00.Z")"}) {
        CHECK(refusal<Time>(bad) == "invalid_value 1:1");
    }
    CHECK_THAT(read_error<chrono::sys_seconds>(R"("2024-01-01T00:00:00.5Z")").reason,
               contains("more precise"));
    CHECK(refusal<Time>(R"("9999-01-01T00:00:00Z")") == "out_of_range 1:1");
    CHECK(write_refusal(chrono::sys_seconds::max()) == "out_of_range");
    CHECK(write_refusal(chrono::sys_days(chrono::year(2000) / 1 / 1) + chrono::days(23'936'532)) ==
          "out_of_range");
    CHECK(write_refusal(chrono::year(2023) / 2 / 29) == "out_of_range");
}

TEST_CASE("UUIDs and bytes are text") {
    CHECK(rewrite<boost::uuids::uuid>(R"("00112233-4455-6677-8899-AABBCCDDEEFF")") ==
          R"("00112233-4455-6677-8899-aabbccddeeff")");
    CHECK(*(read<boost::uuids::uuid>(R"("00112233-4455-6677-8899-aabbccddeeff")").begin() + 15) ==
          0xFF);
    CHECK(refusal<boost::uuids::uuid>(R"("00112233-4455")") == "invalid_value 1:1");
    CHECK(write(std::vector<Blob>{{""}, {"f"}, {"fo"}, {"foo\xFF"}}) ==
          R"([{"data":""},{"data":"Zg=="},{"data":"Zm8="},{"data":"Zm9v/w=="}])");
    CHECK(rewrite<std::vector<std::byte>>(R"("Zm9v_w")") == R"("Zm9v/w==")");
    for (const char* bad : {R"("Z")", R"("Zh==")", R"("Zg=")", R"("Z g=")"}) {
        CHECK(refusal<std::vector<std::byte>>(bad) == "invalid_value 1:1");
    }
}

TEST_CASE("raw JSON is byte-exact, and checked on writing") {
    const auto raws = read<Raws>(
        R"({"x":[{"a":"]"}],"a": { "k" :1.50 } ,"between":1,"b":[1E2 ,"\u0041",null,[ ]]})");
    CHECK(write(raws) == R"({"a":{ "k" :1.50 },"between":1,"b":[1E2,"\u0041",null,[ ]]})");
    CHECK(read<RawJson>(" 1.0\n").text == "1.0");
    CHECK(refusal<Raws>(R"({"a":[1,]})") == "syntax /a 1:8");
    CHECK(write_refusal(std::vector{RawJson{"1,2"}}) == "syntax /0");
}

TEST_CASE("a converter maps a foreign type, and its refusal has a place") {
    CHECK(rewrite<std::vector<std::optional<Celsius>>>("[21.5,null]") == "[21.5,null]");
    CHECK(read_error<std::vector<Celsius>>("[0,-300]").message() ==
          "line 1, column 4: below absolute zero (at /1)");
    CHECK(write_refusal(std::list{Celsius(0), Celsius(-300)}) == "invalid_value /1");
    CHECK(rewrite<std::vector<Embedded>>(R"(["[1, 2]","[]"])") == R"(["[1,2]","[]"])");
}

TEST_CASE("a converter can be registered and replaced at run time") {
    CHECK(refusal<std::vector<Money>>("[5]") == "config /0 1:2");
    CHECK(write_refusal(std::vector<Money>(1)) == "config /0");
    register_converter<Money, std::int64_t>([](const Money& money) { return money.cents; },
                                            [](std::int64_t cents) { return Money{cents}; });
    CHECK(rewrite<std::vector<Money>>("[5]") == "[5]");
    register_converter<Money, std::string>(
        [unit = std::string("c")](const Money& money) {
            return std::to_string(money.cents) + unit;
        },
        [](const std::string& cents) { return Money{std::stoll(cents)}; });
    CHECK(write(Money{5}) == R"("5c")");
    CHECK(refusal<Money>("5") == "type_mismatch 1:1");
}

TEST_CASE("a Value keeps the order of keys and the digits of big integers") {
    const std::string text =
        R"({"z":18446744073709551616,"a":[-9223372036854775809,18446744073709551615,1.0,0]})";
    CHECK(rewrite<Value>(text, {.may_decline = true}) == text);
    CHECK(refusal<Value>("[1e400]") == "out_of_range /0 1:2");
    CHECK(write_refusal(Value(BigInteger{"1,2"})) == "invalid_value");
}

TEST_CASE("a Value is built, indexed, compared and converted") {
    Value value = Object{{"id", 7}, {"tags", Array{"a", true, nullptr}}};
    value["title"] = "Emma";
    value["more"]["list"].push_back(1.5);
    CHECK(write(value) ==
          R"({"id":7,"tags":["a",true,null],"title":"Emma","more":{"list":[1.5]}})");
    CHECK(value["tags"][0] == "a");
    CHECK(value["id"] == 7.0);
    CHECK(Value(9007199254740993) != 9007199254740992.0);
    CHECK(value.as<Book>().title == "Emma");
    CHECK(Value::from(Book{7, "Emma"}) == Object{{"title", "Emma"}, {"id", 7}});
    CHECK(summary(thrown_by([&] { Value(Object{{"id", 1.5}}).as<Book>(); })) ==
          "not_an_integer /id");
    CHECK(thrown_by([&] { std::as_const(value)["absent"]; }).code == ErrorCode::missing_field);
    CHECK(thrown_by([&] { value["tags"][3]; }).code == ErrorCode::wrong_length);
    CHECK(thrown_by([&] { value["id"].string(); }).reason == "expected a string, found a number");
    value = value["more"];
    CHECK(first_difference(value, Object{{"list", Array{1.5, 2}}}) == "/list/1");
    CHECK(first_difference(1, 1.0) == "");
    CHECK_FALSE(first_difference(value, value));
}

TEST_CASE("a large Object finds its keys, also after one is erased") {
    Object object;
    for (int i = 0; i < 1000; ++i) {
        object[std::to_string(i)] = i;
    }
    CHECK(object.erase("5"));
    CHECK_FALSE(object.erase("5"));
    CHECK(object.size() == 999);
    for (int i = 6; i < 1000; ++i) {
        REQUIRE(*object.find(std::to_string(i)) == i);
    }
}

} // namespace jsonplug::test
