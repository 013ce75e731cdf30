// What each library's writer gets wrong by itself. Every trap is set for every plugin.
#include "library_plugins.hpp"

#include <cmath>
#include <locale>
#include <map>

namespace jsonplug::test {
namespace {

struct GermanNumbers final : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

struct Mixture {
    std::vector<double> reals;
    float ratio;
    std::int64_t lowest;
    std::map<std::string, std::string> texts{};
};

constexpr auto jsonplug_rules(For<Mixture>) {
    return rule::rules(rule::field<&Mixture::ratio>.named("\x1F\n\""));
}

} // namespace

TEST_CASE("each plugin writes with its own library, but for simdjson, which has no writer") {
    FOR_EACH_PLUGIN(json);
    CHECK(json->writer_name() == (plugin == "simdjson" ? "builtin" : plugin));
}

TEST_CASE("doubles keep all their digits, where Poco keeps six") {
    FOR_EACH_PLUGIN(json);
    const std::vector<double> values = random_doubles();
    const std::string text = json->serialize(values);
    CHECK((load_plugin("builtin")->deserialize<std::vector<double>>(text) == values));
    CHECK(json->stats().declined == 0);
}

TEST_CASE("booleans are words, where Poco 1.11 writes digits") {
    FOR_EACH_PLUGIN(json);
    CHECK(json->serialize(Value(Array{true, false})) == "[true,false]");
}

TEST_CASE("the global locale does not change what is written") {
    FOR_EACH_PLUGIN(json);
    const Value numbers = Array{1234.5, 1234567};
    const std::string usual = json->serialize(numbers);
    const std::locale before = std::locale::global({std::locale::classic(), new GermanNumbers});
    const Result<std::string> german = json->try_serialize(numbers);
    std::locale::global(before);
    CHECK(german.value() == usual);
}

TEST_CASE("a real keeps the sign of zero, and a fraction or an exponent") {
    FOR_EACH_PLUGIN(json);
    CHECK(std::signbit(json->deserialize<double>(json->serialize(-0.0))));
    const auto hundred = json->deserialize<Value>(json->serialize(100.0));
    CHECK(hundred == Value(100.0));
    CHECK_FALSE(hundred.is_integer());
}

TEST_CASE("a float is written with its own digits, not those of a double") {
    FOR_EACH_PLUGIN(json);
    CHECK(json->deserialize<double>(json->serialize(0.1F)) == 0.1);
}

TEST_CASE("NaN and invalid UTF-8 never reach a library's writer") {
    FOR_EACH_PLUGIN(json);
    const auto not_a_number = json->try_serialize(std::vector<double>{1, NAN});
    REQUIRE_FALSE(not_a_number);
    CHECK(not_a_number.error().code == ErrorCode::not_finite);
    CHECK(not_a_number.error().path == "/1");

    const auto not_text = json->try_serialize(std::string("\xFF"));
    REQUIRE_FALSE(not_text);
    CHECK(not_text.error().code == ErrorCode::invalid_encoding);
    CHECK(json->serialize(Value(Array{true})) == "[true]");
}

TEST_CASE("a library writes the same text by plan as from events") {
    FOR_EACH_PLUGIN(json);
    Mixture mixture{.reals = random_doubles(), .ratio = 0.1F, .lowest = INT64_MIN};
    for (int code = 0; code < 0x80; ++code) {
        mixture.texts["\xC3\xA9" + std::string(1, static_cast<char>(code))] =
            std::string(static_cast<std::size_t>(code), static_cast<char>(code));
    }
    // All of a type that has a RawJson goes by events.
    CHECK('[' + json->serialize(mixture) + ",0]" ==
          json->serialize(std::pair(mixture, RawJson{"0"})));
    CHECK(json->stats().bytes_taken_over == 0);
}

TEST_CASE("raw JSON and big integers are copied without help from core") {
    FOR_EACH_PLUGIN(json);
    CHECK(json->serialize(std::vector<RawJson>{{"{ \"a\": 1.10 }"}, {"1e400"}}) ==
          "[{ \"a\": 1.10 },1e400]");
    CHECK(json->serialize(Value(BigInteger{"18446744073709551616"})) == "18446744073709551616");
    CHECK(json->stats().declined == 0);
}

} // namespace jsonplug::test
