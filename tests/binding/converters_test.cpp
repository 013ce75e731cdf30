// How often converters run, and what becomes of what they throw.
#include "core/everywhere.hpp"

#include <cmath>

namespace {

int calls = 0;
const jsonplug::JsonObjectSerializer* nested = nullptr;

struct Counted {
    int value = 0;
};
struct Divisor {
    int value = 1;
};
struct Wrapping {
    int depth = 0;
};
struct Size {
    int width = 0;
};
struct Shape {
    Size size;
};

struct Order {
    Counted price;
    double count = 0;
};

} // namespace

template <> struct jsonplug::Converter<Counted> {
    static int to_json(const Counted& counted) {
        ++calls;
        return counted.value;
    }
    static Counted from_json(int value) {
        ++calls;
        return {value};
    }
};

template <> struct jsonplug::Converter<Divisor> {
    static int to_json(const Divisor& divisor) { return divisor.value; }
    static Divisor from_json(int value) {
        return value == 0 ? throw std::domain_error("zero") : Divisor{value};
    }
};

template <> struct jsonplug::Converter<Wrapping> {
    static std::string to_json(const Wrapping& envelope) {
        ++calls;
        return envelope.depth == 0 ? throw ConversionError("empty")
                                   : nested->serialize(Wrapping{envelope.depth - 1});
    }
    static Wrapping from_json(const std::string& text) {
        ++calls;
        return {nested->deserialize<Wrapping>(text).depth + 1};
    }
};

template <> struct jsonplug::Converter<Shape> {
    static Value to_json(const Shape& shape) { return Value::from(shape.size); }
    static Shape from_json(const Value& value) { return {value.as<Size>()}; }
};

namespace jsonplug::test {

TEST_CASE("a converter runs at most twice for a value, whatever follows it") {
    for (const Serializer& json : all_backends()) {
        for (const char* text :
             {R"({"price":1,"count":true})", R"({"price":1,"count":2,})", R"({"price":1})",
              R"({"price":1,"count":100000000000000000000000})"}) {
            INFO(json->name() << ' ' << text);
            calls = 0;
            (void)json->try_deserialize<Order>(text);
            CHECK((calls == 1 || calls == 2));
        }
        calls = 0;
        CHECK_FALSE(json->try_serialize(Order{{1}, std::nan("")}));
        CHECK((calls == 1 || calls == 2));
    }
}

TEST_CASE("converters that call the serializer again do not multiply the work") {
    constexpr int levels = 12;
    std::string text = "true";
    for (int level = 0; level < levels; ++level) {
        text = builtin().serialize(text);
    }
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        nested = json.get();
        calls = 0;
        CHECK(json->try_deserialize<Wrapping>(text).error().reason ==
              "expected a string, found a boolean");
        CHECK(calls <= levels * levels);
        calls = 0;
        CHECK(json->try_serialize(Wrapping{levels}).error().reason == "empty");
        CHECK(calls <= levels * levels);
    }
}

TEST_CASE("a converter's exception counts only where the syntax before it is sound") {
    using Divisors = std::vector<Divisor>;
    for (const char* text : {"[01]", "[-01]", "[0.]", "[0e]", "[00]"}) {
        CHECK(read_error<Divisors>(text).code == ErrorCode::syntax);
    }
    for (const Serializer& json : all_backends()) {
        CHECK_THROWS_AS(json->try_deserialize<Divisors>("[0,tru]"), std::domain_error);
    }
}

TEST_CASE("an Error from inside a converter is returned with the value's place") {
    const Error error = read_error<std::vector<Shape>>(R"([{"width":1},{"width":"wide"}])");
    CHECK(summary(error) == "type_mismatch /1 1:29");
    CHECK_THAT(error.reason, contains("4 characters (at /width inside the value)"));
}

TEST_CASE("a Value converts as its text would") {
    CHECK(Value::from(0.1F) == 0.1);
    CHECK(Value(7.038531e-26).as<float>() == 7.038531e-26F);
    CHECK(Value(12.0).as<std::uint8_t>() == 12);
    CHECK(Value(-3).as<double>() == -3);
    CHECK(Value(true).as<bool>());
    CHECK(std::isnan(Value(std::nan("")).as<double>()));
    CHECK(thrown_by([] { Value(std::nan("")).as<int>(); }).code == ErrorCode::not_finite);
    CHECK(thrown_by([] { Value(256).as<std::uint8_t>(); }).message() ==
          "out of range: expected an integer from 0 to 255, found 256");
    CHECK(thrown_by([] { Value(-1).as<unsigned>(); }).code == ErrorCode::out_of_range);
    CHECK(thrown_by([] { Value(1).as<bool>(); }).code == ErrorCode::type_mismatch);

    const auto value = read<Value>(R"({"a":[1,2.5,{"b":100000000000000000000}],"c":[1,2,3]})",
                                   {.may_decline = true});
    CHECK(value.as<std::map<std::string, RawJson>>()["a"].text ==
          R"([1,2.5,{"b":100000000000000000000}])");
    CHECK(summary(thrown_by([&] { value.as<std::map<std::string, std::vector<int>>>(); })) ==
          "not_an_integer /a/1");
    CHECK(summary(thrown_by([&] { value["c"].as<std::array<int, 2>>(); })) == "wrong_length");
    CHECK(Value::from(RawJson{R"( {"k": 1, "k": [2]} )"}) == read<Value>(R"({"k":[2]})"));
    CHECK(summary(thrown_by([] { Value::from(std::vector{RawJson{"1e400"}}); })) ==
          "out_of_range /0");
}

} // namespace jsonplug::test
