#include "laws/documents.hpp"

#include <jsonplug/schema.hpp>

#include <cmath>

namespace jsonplug::test {
namespace {

/// Some backends leave to core a number whose digits they do not have.
const Reading by_digits{.may_decline = true};

struct Price {
    Decimal amount;
};

} // namespace

TEST_CASE("whether a number is whole is decided from its digits") {
    for (const char* text :
         {"4503599627370496.5", "1.0000000000000000001", "2.99999999999999999", "1e-400"}) {
        CHECK(read_error<std::int64_t>(text).code == ErrorCode::not_an_integer);
    }
    CHECK(read<std::int64_t>("9007199254740993.0", by_digits) == 9007199254740993);
    CHECK(read<std::uint64_t>("1.8446744073709551615e19", by_digits) == UINT64_MAX);
    CHECK(read<std::int64_t>("-1e18", by_digits) == -1'000'000'000'000'000'000);
    CHECK(read<int>("0.00e999", by_digits) == 0);
    CHECK(read_error<std::uint64_t>("1.8446744073709551616e19").code == ErrorCode::out_of_range);
}

TEST_CASE("a negative zero keeps its sign in a real") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        CHECK(std::signbit(json->deserialize<double>("-0")));
        CHECK(std::signbit(json->deserialize<std::vector<float>>("[1, -0]")[1]));
        CHECK_FALSE(std::signbit(
            json->deserialize<std::pair<std::string, double>>("[\"a -0 b\", 0]").second));
        CHECK(json->deserialize<int>("-0") == 0);
    }
}

TEST_CASE("a tree keeps the digits that a double would lose") {
    const std::string text =
        "[1234567890123456.78,1.000000000000000001,1e-400,1234567890123456789e2]";
    for (const Serializer& json : all_backends()) {
        CHECK(json->serialize(read<Value>(text, by_digits)) == text);
        CHECK(json->serialize(read<Document>(text, by_digits)) == text);
    }
    CHECK(rewrite<Value>("[0.10000000000000001,1.500000000000000000000]") == "[0.1,1.5]");

    const Value value = Value::parse(text);
    CHECK(value[0].kind() == Value::Kind::real);
    CHECK(value[1].as<double>() == 1);
    CHECK(value[1] > Value(1.0));
    CHECK(builtin().try_serialize(value, {.canonical = true}).error().path == "/0");
}

TEST_CASE("a long number in a string costs no backend its speed") {
    CHECK(read<Value>(R"([1.5, "id-1.000000000000000001", "5f3e-400b", 123456789012345678])")
              .size() == 4);
}

TEST_CASE("a Decimal has its very digits, and compares by value") {
    CHECK(rewrite<Price>(R"({"amount": 1.50})") == R"({"amount":1.50})");
    CHECK(rewrite<Price>(R"({"amount": "19.990"})") == R"({"amount":19.990})");
    CHECK(refusal<Price>(R"({"amount": "1,5"})") == "type_mismatch /amount 1:12");
    CHECK(write_refusal(Price{{"true"}}) == "invalid_value /amount");
    CHECK(schema_of<Decimal>().at_pointer("/anyOf/1/type") == "number");

    CHECK(Decimal{"1.50"} == Decimal{"15e-1"});
    CHECK(Decimal{"-0"} == Decimal{"0.0"});
    CHECK(Decimal{"-2"} < Decimal{"-1.99999999999999999999"});
    CHECK(Value(Decimal{"0.10"}) == Value(0.1));
    CHECK(std::hash<Value>()(Decimal{"2.0"}) == std::hash<Value>()(2));
    Value merged = Object{{"a", 1}};
    builtin().merge_into(R"({"a": 1.50})", merged);
    CHECK(std::get<double>(merged["a"].storage()) == 1.5);
    CHECK(read<std::variant<double, Decimal>>("0.5").index() == 0);
    CHECK(read<std::variant<double, Decimal>>("0.5000000000000000001").index() == 1);
}

} // namespace jsonplug::test
