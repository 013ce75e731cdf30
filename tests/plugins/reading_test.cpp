// What each library gets wrong by itself. Every trap is set for every plugin.
#include "library_plugins.hpp"
#include "support/system.hpp"

#include <jsonplug/backends.hpp>

#include <charconv>
#include <map>

namespace jsonplug::test {

struct OnlyN {
    int n;
};

namespace {

using namespace std::string_literals;

template <class T> ErrorCode error_of(const JsonObjectSerializer& json, std::string_view text) {
    CAPTURE(text.substr(0, 100));
    const Result<T> result = json.try_deserialize<T>(text);
    REQUIRE_FALSE(result);
    return result.error().code;
}

std::string nested(std::size_t depth, const std::string& inner = "") {
    return std::string(depth, '[') + inner + std::string(depth, ']');
}

} // namespace

TEST_CASE("random doubles are read exactly, which Boost.JSON and RapidJSON do not do") {
    FOR_EACH_PLUGIN(json);
    const std::vector<double> values = random_doubles();
    std::string text;
    for (const double value : values) {
        std::array<char, 32> digits{};
        char* end =
            std::to_chars(digits.begin(), digits.end(), value, std::chars_format::scientific).ptr;
        text.append(text.empty() ? "[" : ",").append(digits.data(), end);
    }
    CHECK((json->deserialize<std::vector<double>>(text + ']') == values));
    CHECK(json->stats().declined == 0);
}

TEST_CASE("overflow is out of range and underflow is zero, never infinity or NaN") {
    FOR_EACH_PLUGIN(json);
    CHECK(error_of<double>(*json, "1e400") == ErrorCode::out_of_range);
    CHECK(error_of<double>(*json, "2e308") == ErrorCode::out_of_range);
    CHECK(json->deserialize<double>("0e400") == 0);
    CHECK(json->deserialize<double>("1e-400") == 0);
    CHECK(json->deserialize<double>("1.2345678901234567e-333") == 0);
}

TEST_CASE("a huge exponent is not cut short, as it is in simdjson") {
    FOR_EACH_PLUGIN(json);
    const std::string digits = "12345678901234567890123";
    CHECK(json->deserialize<double>("0." + std::string(700'000, '0') + digits + "e700001") ==
          1.2345678901234567);
    CHECK(error_of<double>(*json, "0." + std::string(70'000, '0') + digits + "e700010") ==
          ErrorCode::out_of_range);
    CHECK(json->deserialize<double>('1' + std::string(70'000, '2') + "e-700000") == 0.0);
}

TEST_CASE("a float is not rounded twice by way of a double") {
    FOR_EACH_PLUGIN(json);
    REQUIRE(static_cast<float>(7.038531e-26) != 7.038531e-26F);
    CHECK(json->deserialize<float>("7.038531e-26") == 7.038531e-26F);
}

TEST_CASE("text after the document is an error, also behind a NUL") {
    FOR_EACH_PLUGIN(json);
    for (const std::string& text : {"[] x"s, "[][]"s, "1 2"s, "[]\0"s, "[]\0x"s, "123\0"s}) {
        CHECK(error_of<Value>(*json, text) == ErrorCode::syntax);
    }
}

TEST_CASE("the depth limit is ours, not Boost.JSON's 32, Poco's 128 or RapidJSON's none") {
    FOR_EACH_PLUGIN(json);
    CHECK(json->try_deserialize<Value>(nested(512, "1")));
    CHECK(json->stats().declined == 0);
    CHECK(error_of<Value>(*json, nested(513)) == ErrorCode::too_deep);
    CHECK(error_of<Value>(*json, nested(1'000'000)) == ErrorCode::too_deep);
}

TEST_CASE("empty and skipped arrays count towards the depth, unlike in simdjson") {
    FOR_EACH_PLUGIN(json, {.max_depth = 3});
    CHECK(json->try_deserialize<Value>("[[[1]]]"));
    CHECK(json->deserialize<OnlyN>(R"({"x":[[1,2,3],[]],"n":1})").n == 1);
    CHECK(json->stats().declined == 0);
    CHECK(error_of<Value>(*json, "[[[[]]]]") == ErrorCode::too_deep);
    CHECK(error_of<OnlyN>(*json, R"({"x":[[[]]],"n":1})") == ErrorCode::too_deep);
}

TEST_CASE("invalid UTF-8 and lone surrogates are errors, which RapidJSON lets through") {
    FOR_EACH_PLUGIN(json);
    for (const char* text : {"\"\xFF\"", "\"\xC0\x80\"", R"("\udc00")", R"({"\udc00":1})"}) {
        CHECK(error_of<Value>(*json, text) == ErrorCode::invalid_encoding);
    }
}

TEST_CASE("skipped values are checked, which simdjson's On-Demand does not do") {
    FOR_EACH_PLUGIN(json);
    for (const std::string value : {"tru", "01", "[1,,2]", R"("\q")"}) {
        CHECK(error_of<OnlyN>(*json, R"({"x":)" + value + R"(,"n":1})") == ErrorCode::syntax);
    }
}

TEST_CASE("no byte past the input is read, though simdjson wants padding") {
    FOR_EACH_PLUGIN(json);
    const GuardedPage page;
    const std::string_view text = R"({"x":"text","n":12})";
    char* start = std::ranges::copy_backward(text, page.data() + GuardedPage::size()).out;
    CHECK(json->deserialize<OnlyN>(std::string_view(start, text.size())).n == 12);
    CHECK(json->stats().declined == 0);
}

TEST_CASE("integers past 64 bits keep their digits, which simdjson refuses and Poco wraps") {
    FOR_EACH_PLUGIN(json);
    for (const std::string digits : {"18446744073709551616", "-9223372036854775809"}) {
        CHECK(error_of<std::int64_t>(*json, digits) == ErrorCode::out_of_range);
        CHECK(json->deserialize<Value>(digits) == Value(BigInteger{digits}));
        CHECK(json->deserialize<OnlyN>(R"({"x":)" + digits + R"(,"n":1})").n == 1);
    }
}

TEST_CASE("a key keeps its NUL, where Poco cuts it") {
    FOR_EACH_PLUGIN(json);
    using Map = std::map<std::string, int>;
    CHECK(json->deserialize<Map>(R"({"a\u0000b":1,"a":2,"\\u0000":3})") ==
          Map{{"a\0b"s, 1}, {"a", 2}, {"\\u0000", 3}});
    CHECK(json->stats().declined == 0);
}

TEST_CASE("one byte order mark is skipped and a second is an error, in any simdjson") {
    FOR_EACH_PLUGIN(json);
    CHECK(json->deserialize<OnlyN>("\xEF\xBB\xBF{\"n\":1}").n == 1);
    CHECK(json->stats().declined == 0);
    CHECK(error_of<OnlyN>(*json, "\xEF\xBB\xBF\xEF\xBB\xBF{\"n\":1}") == ErrorCode::syntax);
}

TEST_CASE("a document larger than the buffers that are kept is read, and so is the next") {
    const std::string plugin = GENERATE("simdjson", "rapidjson");
    if (!is_built(plugin)) {
        return;
    }
    const auto json = load_plugin(plugin);
    std::string text = R"({"x":["\u00e9",-1.5e3],"n":1})" + std::string(65U << 20U, ' ');
    CHECK(json->deserialize<OnlyN>(text).n == 1);
    CHECK(json->deserialize<OnlyN>(R"({"n":2})").n == 2);
    CHECK(json->stats().declined == 0);
}

TEST_CASE("input past the 4 GiB cap of simdjson and RapidJSON is declined unread") {
    const std::string name = GENERATE("simdjson", "rapidjson");
    if (!is_built(name)) {
        return;
    }
    const auto file = plugin_file(name);
    const jsonplug_plugin& plugin = open_plugin(file);
    jsonplug_message message{};
    void* state = nullptr;
    REQUIRE(plugin.open(nullptr, 0, &state, &message) == JSONPLUG_OK);
    const std::size_t size = std::size_t{1} << 32U;
    const GuardedPage page(size);
    const jsonplug_reading reading{sizeof reading, 512, {}, &message, nullptr, 0};
    CHECK(plugin.parse(state, page.data(), size, &reading) == JSONPLUG_DECLINED);
    plugin.close(state);
}

TEST_CASE("Poco takes only a stream, and sends events before the stream has ended") {
    if (!is_built("poco")) {
        return;
    }
    const auto file = plugin_file("poco");
    const jsonplug_plugin& plugin = open_plugin(file);
    CHECK(plugin.parse == nullptr);

    int pieces = 0;
    const auto endless = [](void* count, const char** data, std::size_t* size) {
        *data = "[";
        *size = 1;
        return ++*static_cast<int*>(count) < 100;
    };
    const jsonplug_stream stream{endless, &pieces};
    jsonplug_events events{};
    events.begin_array = [](void*) -> jsonplug_flow { return JSONPLUG_STOP; };
    jsonplug_message message{};
    const jsonplug_reading reading{sizeof reading, 512, {&events, nullptr}, &message, nullptr, 0};
    void* state = nullptr;
    REQUIRE(plugin.open(nullptr, 0, &state, &message) == JSONPLUG_OK);
    CHECK(plugin.parse_stream(state, &stream, &reading) == JSONPLUG_REJECTED);
    CHECK(pieces == 1);
    plugin.close(state);
}

} // namespace jsonplug::test
