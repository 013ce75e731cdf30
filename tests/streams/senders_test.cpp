// What real senders write: NaN, broken text, and bytes in their other form.
#include "serializers.hpp"

#include <jsonplug/document.hpp>

#include <boost/uuid/uuid.hpp>

#include <cmath>
#include <sstream>

namespace jsonplug::test {
namespace {

using namespace rule;
using namespace std::string_view_literals;
using Bytes = std::vector<std::byte>;
using Octets = std::vector<std::uint8_t>;
using Microseconds = std::chrono::sys_time<std::chrono::microseconds>;

struct Sample {
    float level;
    std::vector<double> peaks;
    std::variant<int, double> either;
    double in_quotes;
};
constexpr auto jsonplug_rules(For<Sample>) {
    return rules(field<&Sample::in_quotes>.quoted());
}
const Sample sample{NAN, {1.5, HUGE_VAL}, -HUGE_VAL, NAN};
constexpr std::string_view sample_text =
    R"({"level":NaN,"peaks":[1.5,Infinity],"either":-Infinity,"in_quotes":NaN})";

struct Share {
    double part;
};
constexpr auto jsonplug_rules(For<Share>) {
    return rules(field<&Share::part>.min(0).max(1));
}

struct Login {
    Microseconds at;
    std::optional<Microseconds> seen;
};
constexpr auto jsonplug_rules(For<Login>) {
    return rules(field<&Login::at>.lenient_time(),
                 field<&Login::seen>.lenient_time().epoch<std::chrono::seconds>());
}

template <class T> std::string with_literals(const T& object) {
    return builtin().serialize(object, {.non_finite = NonFinite::literal});
}

/// The same from every backend, and on a stream.
template <class T> std::string written(const T& object, const WriteOptions& options) {
    const std::string expected = builtin().serialize(object, options);
    for (const Serializer& json : all_backends()) {
        std::ostringstream stream;
        json->serialize(object, stream, options);
        REQUIRE(stream.str() == expected);
        REQUIRE(json->serialize(object, options) == expected);
    }
    return expected;
}

} // namespace

TEST_CASE("a format that has NaN and infinity keeps them, in a struct and in a tree") {
    for (const Serializer& format : binary_formats()) {
        INFO(format->name());
        const std::string bytes = format->serialize(sample);
        CHECK(format->serialize(sample, {.non_finite = NonFinite::null}) == bytes);
        CHECK(with_literals(format->deserialize<Sample>(bytes)) == sample_text);
        CHECK(with_literals(format->deserialize<Value>(bytes).as<Sample>()) == sample_text);
        const auto document = format->deserialize<Document>(bytes);
        CHECK(with_literals(format->deserialize<Sample>(format->serialize(document))) ==
              sample_text);
        CHECK(summary(builtin().try_serialize(document).error()) == "not_finite /level");

        const std::string part = format->serialize(std::map<std::string, double>{{"part", NAN}});
        CHECK(format->try_deserialize<Share>(part).error().path == "/part");
        CHECK(format->try_deserialize<std::map<std::string, int>>(part).error().code ==
              ErrorCode::not_finite);
        CHECK(summary(format->try_deserialize<std::map<std::string, RawJson>>(part).error()) ==
              "not_finite /part");
        CHECK(format->try_serialize(Share{NAN}).error().path == "/part");
    }
    if (const Serializer cbor = binary_format("cbor")) {
        CHECK(cbor->serialize(std::vector<double>{NAN, -HUGE_VAL}) ==
              "\x82\xF9\x7E\x00\xF9\xFC\x00"sv);
    }
}

TEST_CASE("non_finite says how JSON spells NaN and infinity") {
    CHECK(written(sample, {.non_finite = NonFinite::literal}) == sample_text);
    CHECK(written(Value::from(sample), {.non_finite = NonFinite::literal}) == sample_text);
    CHECK(written(sample, {.sort_keys = true, .non_finite = NonFinite::null}) ==
          R"({"either":null,"in_quotes":null,"level":null,"peaks":[1.5,null]})");
    CHECK(written(sample.peaks, {.non_finite = NonFinite::text}) == R"([1.5,"Infinity"])");
    CHECK(builtin()
              .try_serialize(1, {.canonical = true, .non_finite = NonFinite::literal})
              .error()
              .code == ErrorCode::config);
    for (const Serializer& json : all_backends()) {
        CHECK(summary(json->try_serialize(sample).error()) == "not_finite /level");
    }
}

TEST_CASE("non_finite reads the spelling that it names, and no other") {
    const std::string quoted_text = written(sample, {.non_finite = NonFinite::text});
    constexpr ReadOptions literal{.non_finite = NonFinite::literal};
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        CHECK(with_literals(json->deserialize<Sample>(sample_text, literal)) == sample_text);
        CHECK(with_literals(json->deserialize<Value>(sample_text, literal)) == sample_text);
        CHECK(with_literals(json->deserialize<RawJson>(sample_text, literal)) == sample_text);
        CHECK(json->deserialize<Box<int>>(R"({"x":[NaN],"v":1})", literal).v == 1);
        CHECK(with_literals(json->deserialize<Sample>(
                  quoted_text, {.non_finite = NonFinite::text})) == sample_text);
        CHECK_FALSE(json->try_deserialize<Sample>(quoted_text, literal));
        CHECK_FALSE(json->try_deserialize<Sample>(sample_text, {.non_finite = NonFinite::text}));
        CHECK_FALSE(json->try_deserialize<Sample>(sample_text));
        CHECK_FALSE(json->try_deserialize<double>("null", {.non_finite = NonFinite::null}));
        CHECK(json->try_deserialize<double>("1e999", literal).error().code ==
              ErrorCode::out_of_range);
        CHECK(json->try_deserialize<Value>("[1e999]", literal).error().code ==
              ErrorCode::out_of_range);
    }
}

TEST_CASE("replace_invalid_text writes one U+FFFD for each broken character") {
    const std::map<std::string, std::string> broken{
        {"k\xFF", "caf\xE9 \xF0\x9F\x98 \xED\xA0\x80 \xC0\xAF é\xE2\x82"}};
    const std::map<std::string, std::string> repaired{{"k�", "caf� � ��� �� é�"}};
    CHECK(written(broken, {.replace_invalid_text = true}) == builtin().serialize(repaired));
    CHECK(written(broken, {.sort_keys = true, .ascii = true, .replace_invalid_text = true}) ==
          builtin().serialize(repaired, {.ascii = true}));
    for (const Serializer& format : every_serializer()) {
        INFO(format->name());
        CHECK(format->serialize(broken, {.replace_invalid_text = true}) ==
              format->serialize(repaired));
        CHECK(format->try_serialize(broken).error().code == ErrorCode::invalid_encoding);
    }
}

TEST_CASE("replace_invalid_text reads invalid UTF-8 and lone surrogates as U+FFFD") {
    using Texts = std::map<std::string, std::string>;
    constexpr ReadOptions replacing{.replace_invalid_text = true};
    for (const Serializer& format : every_serializer()) {
        INFO(format->name());
        std::string bytes = format->serialize(Texts{{"k?", "caf?"}});
        std::ranges::replace(bytes, '?', '\xE9');
        CHECK(format->deserialize<Texts>(bytes, replacing) == Texts{{"k�", "caf�"}});
        CHECK(format->try_deserialize<Texts>(bytes).error().code == ErrorCode::invalid_encoding);
    }
    for (const Serializer& json : all_backends()) {
        CHECK(json->deserialize<std::string>(R"("\ud83d \ude00\ud83d\ude00\\ud83d")", replacing) ==
              "� �😀\\ud83d");
        const Error error =
            json->try_deserialize<std::vector<std::string>>("[\"\xE9\xE9\",1]", replacing).error();
        CHECK(summary(error) == "type_mismatch /1 1:7");
        CHECK(error.offset == 6);
    }
}

TEST_CASE("bytes and a list of small integers each read the other's form") {
    const Bytes bytes{std::byte{0}, std::byte{7}, std::byte{255}};
    const Octets octets{0, 7, 255};
    for (const Serializer& format : all_serializers()) {
        INFO(format->name());
        const std::string list = format->serialize(Box<Octets>{octets});
        CHECK(format->deserialize<Box<Bytes>>(list).v == bytes);
        CHECK(format->deserialize<Box<std::variant<int, Bytes>>>(list).v.index() == 1);
        CHECK(format->deserialize<Box<std::variant<Bytes, std::vector<int>>>>(list).v.index() == 1);
        const std::string words = format->serialize(Box<std::vector<std::string>>{{"1h"}});
        CHECK(format->try_deserialize<Box<Bytes>>(words).error().code == ErrorCode::type_mismatch);
        const Error error =
            format->try_deserialize<Box<Bytes>>(format->serialize(Box<std::vector<int>>{{1, 256}}))
                .error();
        CHECK(error.code == ErrorCode::out_of_range);
        CHECK(error.path == "/v/1");
    }
    for (const Serializer& format : binary_formats()) {
        INFO(format->name());
        const std::string string = format->serialize(Box<Bytes>{bytes});
        CHECK(format->deserialize<Box<Octets>>(string).v == octets);
        CHECK(format->deserialize<Box<std::array<std::uint8_t, 3>>>(string).v[2] == 255);
        CHECK(format->deserialize<Box<std::variant<Octets, Bytes>>>(string).v.index() == 1);
        CHECK(format->deserialize<Box<std::variant<int, Octets>>>(string).v.index() == 1);
        CHECK(format->try_deserialize<Box<std::array<std::uint8_t, 2>>>(string).error().code ==
              ErrorCode::wrong_length);
        CHECK(format->try_deserialize<Box<std::vector<int>>>(string).error().code ==
              ErrorCode::type_mismatch);
        for (const std::size_t size : {0U, 700'000U}) {
            const std::string many = format->serialize(Box<Bytes>{Bytes(size, std::byte{9})});
            CHECK((format->deserialize<Box<Octets>>(many).v == Octets(size, 9)));
        }
    }
}

TEST_CASE("a UUID reads sixteen plain bytes") {
    for (const Serializer& format : binary_formats()) {
        const auto read_uuid = [&](std::size_t size) {
            return format->try_deserialize<Box<boost::uuids::uuid>>(
                format->serialize(Box<Bytes>{Bytes(size, std::byte{0x11})}));
        };
        CHECK(builtin().serialize(read_uuid(16).value().v) ==
              R"("11111111-1111-1111-1111-111111111111")");
        CHECK(read_uuid(15).error().path == "/v");
    }
}

TEST_CASE("CBOR's undefined is null") {
    if (const Serializer cbor = binary_format("cbor")) {
        CHECK_FALSE(cbor->deserialize<Box<std::optional<int>>>("\xA1\x61v\xF7").v);
        CHECK(cbor->deserialize<Value>("\xF7").is_null());
    }
}

TEST_CASE("lenient_time cuts on writing, towards the past") {
    using namespace std::chrono;
    const Microseconds time(microseconds(GENERATE(1'700'000'000'123'456, -1'500'001)));
    for (const Serializer& format : all_serializers()) {
        INFO(format->name());
        const auto login = format->deserialize<Login>(format->serialize(Login{time, time}));
        CHECK(login.at == (format->name() == "bson" ? floor<milliseconds>(time) : time));
        CHECK(login.seen == floor<seconds>(time));
        CHECK(format->try_serialize(Box<Microseconds>{time}).has_value() ==
              (format->name() != "bson"));
    }
}

TEST_CASE("negotiate_format gives the media type that an Accept header likes best") {
    if (binary_formats().size() != 3) {
        return;
    }
    const auto [accept, expected] = GENERATE(table<std::string, std::string>({
        {"", "application/json"},
        {"*/*", "application/json"},
        {"text/html, application/xml;q=0.9, */*;q=0.8", "application/json"},
        {"Application/CBOR , application/json", "application/cbor"},
        {"application/json;q=0.5, application/x-msgpack", "application/x-msgpack"},
        {"*/*, application/cbor", "application/cbor"},
        {"application/*, application/json;Q=0", "application/bson"},
        {R"(application/cbor;note="a,b;q=0", application/json)", "application/cbor"},
        {"application/problem+json", "application/problem+json"},
        {"application/cbor;q=x, application/json;q=0.001", "application/json"},
        {"a/b\r\nc+json", "none"},
        {"text/html", "none"},
        {"*/*;q=0", "none"},
    }));
    CHECK(negotiate_format(accept, {}).value_or("none") == expected);
}

} // namespace jsonplug::test
