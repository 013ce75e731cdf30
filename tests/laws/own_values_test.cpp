// What only one format has.
#include "laws/documents.hpp"

namespace jsonplug::test {
namespace {

using namespace std::string_literals;

/// Null if the build leaves it out.
Serializer built_format(std::string_view name) {
    const auto found = std::ranges::find(all_serializers(), name,
                                         [](const Serializer& each) { return each->name(); });
    return found != all_serializers().end() ? *found : nullptr;
}

/// A BSON document whose one element has the key "v".
std::string element(char type, const std::string& value) {
    return static_cast<char>(value.size() + 8) + "\0\0\0"s + type + "v\0"s + value + '\0';
}

void check_kept(const JsonObjectSerializer& format, const std::string& bytes,
                const std::string& as_json) {
    INFO(format.name() << ", expecting " << as_json);
    const auto document = format.deserialize<Document>(bytes);
    CHECK(format.serialize(document) == bytes);
    CHECK(format.serialize(Document(document)) == bytes);
    const auto shown = [](const Result<std::string>& text) {
        return text ? *text : text.error().reason;
    };
    const auto value = format.try_deserialize<Value>(bytes);
    for (const std::string& text :
         {shown(builtin().try_serialize(document)), value ? value->dump() : value.error().reason}) {
        CHECK_THAT(text, contains(as_json));
    }
}

struct Amount {
    Decimal v;
};

} // namespace

TEST_CASE("a Document gives CBOR its tags back") {
    if (const Serializer cbor = built_format("cbor")) {
        check_kept(*cbor, "\xD9\x01\x02\x82\x01\x02", "[1,2]");
        check_kept(*cbor, "\xD9\xD9\xF7\xA1\xD8\x20\x61k\xD9\x03\xEC\x61v", R"({"k":"v"})");
        check_kept(*cbor, "\xD9\xD9\xF7\x83\xF7\xF6\xD9\xD9\xF7\xF7", "[null,null,null]");
        check_kept(*cbor, "\x81\xD8\x63\xA1\x80\xF0", "the tag 99");
        check_kept(*cbor, "\xC4\x82\x21\x18\x96", "1.50");
        check_kept(*cbor, "\xC4\x82\x03\x20", "-1e3");
        CHECK(cbor->serialize(Decimal{"273.15"}) == "\xC4\x82\x21\x19\x6A\xB3");
        CHECK(cbor->deserialize<double>("\xC4\x82\x21\x19\x6A\xB3") == 273.15);
        CHECK(cbor->deserialize<Document>("\xD9\x01\x02\x81\x07").root()[0].as<int>() == 7);
        CHECK_FALSE(cbor->try_serialize(cbor->deserialize<Document>("\xD8\x20\xD8\x21\x61k")));
        CHECK(cbor->try_deserialize<Document>("\xA2\x01\x61x\x61\x31\x61y").error().code ==
              ErrorCode::repeated_key);
    }
}

TEST_CASE("a Document gives MessagePack its extensions back, and no other format") {
    if (const Serializer msgpack = built_format("msgpack")) {
        const std::string bytes = "\x81\xA1v\xD5\x07xy";
        check_kept(*msgpack, bytes, "an extension");
        for (const Serializer& other : all_serializers()) {
            const auto written = other->try_serialize(msgpack->deserialize<Document>(bytes));
            CHECK((other == msgpack || summary(written.error()) == "type_mismatch /v"));
        }
        CHECK(msgpack->serialize(Decimal{"1.50"}) == "\xA4"
                                                     "1.50");
        CHECK(summary(msgpack->try_serialize(Value::parse("[1.000000000000000001]")).error()) ==
              "out_of_range /0");
    }
}

TEST_CASE("a Document gives BSON its special values back") {
    if (const Serializer bson = built_format("bson")) {
        const std::string one = element('\x13', "\x0A\0\0\0\0\0\0\0\0\0\0\0\0\0\x3E\x30"s);
        check_kept(*bson, one, "1.0");
        CHECK(bson->serialize(Amount{{"1.0"}}) == one);
        CHECK(bson->try_serialize(Amount{{std::string(35, '7')}}).error().code ==
              ErrorCode::out_of_range);
        check_kept(*bson, element('\x0B', "a+\0i\0"s), "a regular expression");
        check_kept(*bson, element('\x7F', ""), "MaxKey");
        check_kept(*bson, element('\x05', "\x10\0\0\0\x03"s + std::string(16, 'a')), "YWFhYWFh");
        check_kept(*bson, element('\x05', "\x01\0\0\0\x80z"s), "a special subtype");
    }
}

} // namespace jsonplug::test
