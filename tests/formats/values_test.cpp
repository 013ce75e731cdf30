// What each format makes of values, and of input that is wrong.
#include "core/generated.hpp"
#include "formats/both_ways.hpp"
#include "formats/events_only.hpp"
#include "support/files.hpp"

#include <jsonplug/codec/utf8_check.hpp>
#include <jsonplug/object_id.hpp>

#ifdef COUNTS_ALLOCATIONS
#include "measurement/allocations.hpp"
#endif

#include <boost/uuid/uuid.hpp>

#include <cmath>

namespace jsonplug::test {

using Milliseconds = std::chrono::sys_time<std::chrono::milliseconds>;
using Nanoseconds = std::chrono::sys_time<std::chrono::nanoseconds>;

/// BSON has no other root than an object.
template <class T> struct Holder {
    T v;
};

struct Visit {
    ObjectId _id;
    std::string page;
    Milliseconds at;
    std::int32_t status;
    std::int64_t size;
    boost::uuids::uuid session;
    std::vector<std::byte> token;
    std::map<int, float> scores;
};

namespace {

/// As python3-bson 3.11 encodes it.
constexpr std::string_view visit_bson =
    "90000000075f696400507f1f77bcf86cd799439011027061676500040000002fc3a90009617400dbd8f7f48d010000"
    "1073746174757300c80000001273697a650005000000000000000573657373696f6e001000000004123e4567e89b12"
    "d3a45642661417400005746f6b656e000300000000000aff0373636f7265730011000000012d3700000000000000e0"
    "3f0000";
constexpr std::string_view visit_json =
    R"({"_id":"507f1f77bcf86cd799439011","page":"/é","at":"2024-02-29T13:05:00.123Z","status":200,)"
    R"("size":5,"session":"123e4567-e89b-12d3-a456-426614174000","token":"AAr/","scores":{"-7":0.5}})";

const JsonObjectSerializer& events_only(const std::string& name) {
    static std::map<std::string, std::shared_ptr<const JsonObjectSerializer>> loaded;
    return *(loaded[name] ? loaded[name] : loaded[name] = load_events_only(name));
}

std::string summary_of(const Error& error) {
    REQUIRE(error.line == 0);
    return std::string(to_string(error.code)) + ' ' + error.path;
}

std::string repeated(std::string_view digits, std::size_t count) {
    std::string all;
    for (; count != 0; --count) {
        all += digits;
    }
    return all;
}

} // namespace

std::string from_hex(std::string_view digits) {
    std::string bytes;
    for (std::size_t at = 0; (at = digits.find_first_not_of(' ', at)) < digits.size(); at += 2) {
        bytes += static_cast<char>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16));
    }
    return bytes;
}

std::string to_hex(std::string_view bytes) {
    std::string digits;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        digits += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    }
    return digits;
}

const JsonObjectSerializer& format(const std::string& name) {
    static std::map<std::string, std::shared_ptr<const JsonObjectSerializer>> loaded;
    return *(loaded[name] ? loaded[name] : loaded[name] = load_format(name, {}));
}

const JsonObjectSerializer& json() {
    return format("json");
}

std::string decoded(const std::string& name, Type type, std::string_view bytes) {
    // No spare byte follows this copy, so a sanitizer sees any read past its end.
    const std::vector<char> exact(bytes.begin(), bytes.end());
    const auto outcome = [&](const JsonObjectSerializer& reader) {
        const auto object = reader.try_deserialize(std::span(exact), type);
        return object ? json().serialize(type, object->get())
                      : summary_of(object.error()) + " @" + std::to_string(object.error().offset);
    };
    std::string result = outcome(format(name));
    if (const std::string by_items = outcome(events_only(name)); by_items != result) {
        FAIL(name << ' ' << to_hex(bytes.substr(0, 200)) << ": " << result << ", but by items "
                  << by_items);
    }
    return result;
}

std::string encoded(const std::string& name, Type type, const void* object) {
    const auto outcome = [&](const JsonObjectSerializer& writer) {
        const Result<std::string> bytes = writer.try_serialize(type, object);
        return bytes ? to_hex(*bytes) : summary_of(bytes.error());
    };
    std::string result = outcome(format(name));
    REQUIRE(outcome(events_only(name)) == result);
    return result;
}

TEST_CASE("a document from MongoDB is read into a struct and written back unchanged") {
    const std::string bytes = from_hex(visit_bson);
    CHECK(from<Visit>("bson", visit_bson) == visit_json);
    CHECK(to("bson", format("bson").deserialize<Visit>(bytes)) == visit_bson);
    CHECK(to("bson", format("bson").deserialize<Document>(bytes)) == visit_bson);
    CHECK(from<Value>("bson", visit_bson) == visit_json);
}

TEST_CASE("the Python libraries see a struct's bytes, time and UUID in their own forms") {
    const std::string name = GENERATE(from_range(all_formats));
    if (std::string_view(PEER_COMMAND).empty()) {
        WARN("SKIPPED: no Python has cbor2, msgpack and bson");
        return;
    }
    const std::string bytes = from_hex(to(name, json().deserialize<Visit>(visit_json)));
    const CommandResult peer = run_command(PEER_COMMAND " visit " + name, bytes);
    INFO(peer.err);
    REQUIRE(peer.status == 0);
    CHECK(decoded(name, type_of<Visit>(), peer.out) == visit_json);
}

TEST_CASE("bytes, times, UUIDs and integer keys take each format's own form") {
    using std::chrono::seconds;
    const std::vector bytes{std::byte{1}, std::byte{0xFF}};
    CHECK(to("cbor", bytes) == "4201ff");
    CHECK(to("msgpack", bytes) == "c40201ff");
    CHECK(to("cbor", std::vector<std::byte>()) == "40");
    CHECK(to("cbor", Milliseconds(seconds(-1))) == "c120");
    CHECK(to("cbor", Nanoseconds(std::chrono::nanoseconds(1))) ==
          "c0781e" + to_hex("1970-01-01T00:00:00.000000001Z"));
    CHECK(to("msgpack", Milliseconds(seconds(1))) == "d6ff00000001");
    CHECK(to("cbor", boost::uuids::uuid{}) == "d82550" + repeated("00", 16));
    CHECK(to("msgpack", boost::uuids::uuid{}) ==
          "d924" + to_hex("00000000-0000-0000-0000-000000000000"));
    CHECK(to("cbor", std::map<int, bool>{{-1, true}}) == "a120f5");
    CHECK(to("msgpack", std::map<int, bool>{{-1, true}}) == "81ffc3");
    CHECK(to("bson", std::map<int, bool>{{-1, true}}) == "0a000000082d31000100");
    CHECK(to("msgpack", 0.1F) == "ca3dcccccd");
    CHECK(to("cbor", RawJson{"[ 1.5, \"a\" ]"}) == "82f93e006161");
}

TEST_CASE("a Document keeps those forms, and a Value has what JSON writes for them") {
    const std::string cbor = "a3 01 4201ff 6174 c101 6175 d82550" + repeated("11", 16);
    const std::string text =
        R"({"1":"Af8=","t":"1970-01-01T00:00:01Z","u":"11111111-1111-1111-1111-111111111111"})";
    CHECK(from<Value>("cbor", cbor) == text);
    CHECK(from<RawJson>("cbor", cbor) == text);
    const auto document = format("cbor").deserialize<Document>(from_hex(cbor));
    CHECK(json().serialize(document) == text);
    CHECK(from_hex(to("cbor", document)) == from_hex(cbor));
    CHECK(to("msgpack", document).starts_with("8301c40201ffa174d6ff00000001a175d924"));
}

TEST_CASE("a member takes its own form or JSON's text, but no other") {
    CHECK(from<std::vector<std::byte>>("cbor", "64" + to_hex("Af8=")) == R"("Af8=")");
    CHECK(from<Milliseconds>("cbor", "c1 fb41d7d784000007df") == "invalid_value  @0");
    CHECK(from<Milliseconds>("cbor", "c1 fb41d7d7840007df3b") == R"("2020-09-13T12:26:40.123Z")");
    CHECK(from<Milliseconds>("cbor", "c1 f9be00") == R"("1969-12-31T23:59:58.500Z")");
    CHECK(from<Milliseconds>("cbor", "c0 7819" + to_hex("2020-01-01T02:00:00+02:00")) ==
          R"("2020-01-01T00:00:00Z")");
    CHECK(from<Milliseconds>("cbor", "c1 1b7fffffffffffffff") == "out_of_range  @0");
    CHECK(from<std::string>("cbor", "4201ff") == "type_mismatch  @0");
    CHECK(from<int>("cbor", "c101") == "type_mismatch  @0");
    CHECK(
        from<std::map<boost::uuids::uuid, int>>("cbor", "a1 d82550" + repeated("00", 16) + "01") ==
        R"({"00000000-0000-0000-0000-000000000000":1})");
}

TEST_CASE("what a format cannot hold is an error with the path") {
    const Value big = json().deserialize<Value>(R"({"a":[0,18446744073709551616]})");
    CHECK(to("cbor", big) == "a161618200c249010000000000000000");
    CHECK(to("msgpack", big) == "out_of_range /a/1");
    CHECK(to("bson", big) == "out_of_range /a/1");
    CHECK(to("cbor", json().deserialize<Value>("[1" + std::string(5000, '0') + "]")) ==
          "out_of_range /0");
    CHECK(to("bson", Holder<std::vector<std::uint64_t>>{{1, UINT64_MAX}}) == "out_of_range /v/1");
    CHECK(to("bson", Holder<Nanoseconds>{Nanoseconds(std::chrono::microseconds(1))}) ==
          "invalid_value /v");
    CHECK(to("bson", std::map<std::string, int>{{std::string("a\0", 2), 1}}) ==
          std::string("invalid_value /a\0", 17));
    for (const char* value : {"null", "true", "1.5", "5000000000", "\"a\"", "[]", "{}"}) {
        CHECK(to("bson", json().deserialize<Value>("{\"\\u0000\":" + std::string(value) + '}'))
                  .starts_with("invalid_value /"));
    }
    CHECK(to("bson", std::vector{1}) == "type_mismatch ");
    for (const std::string& name : all_formats) {
        CHECK(to(name, Holder<std::string>{"caf\xE9"}) == "invalid_encoding /v");
        CHECK(to(name, Holder<RawJson>{{"[1,"}}) == "syntax /v");
    }
}

TEST_CASE("an item with no counterpart in JSON can be skipped, but not read") {
    const auto [name, digits, error] = GENERATE(table<std::string, std::string, std::string>({
        {"cbor", "a1 6178 f8ff", "type_mismatch /x @3"},
        {"cbor", "a1 6178 c4 82 21 d864 a1 f6 80", "type_mismatch /x @3"},
        {"cbor", "a1 6178 c2 590401" + repeated("01", 1025), "type_mismatch /x @3"},
        {"msgpack", "81 a178 d40110", "type_mismatch /x @3"},
        {"bson", "0b000000 0b7800 6100 00 00", "type_mismatch /x @4"},
        {"bson", "10000000 097800 ffffffffffffff7f 00", "out_of_range /x @4"},
    }));
    CHECK(from<Ping>(name, digits) == "{}");
    CHECK(from<Value>(name, digits) == error);
    CHECK(from<std::map<std::string, std::optional<double>>>(name, digits) == error);
}

TEST_CASE("errors have a path and an offset, and the first one wins") {
    using Rows = std::vector<Holder<std::uint8_t>>;
    CHECK(from<Rows>("cbor", "82 a1617601 a1617619012c") == "out_of_range /1/v @8");
    CHECK(from<Rows>("cbor", "82 a16176f5 a16176") == "type_mismatch /0/v @4");
    CHECK(from<Rows>("cbor", "82 a1617601 a1617619") == "syntax /1/v @8");
    CHECK(from<Rows>("msgpack", "91 80") == "missing_field /0 @2");
    CHECK(from<Rows>("msgpack", "91 82a17601a17602") == "repeated_key /0/v @5");
    CHECK(from<Rows>("cbor", "81 a1 f5 01") == "type_mismatch /0 @2");
    CHECK(format("msgpack")
              .try_deserialize<Rows>(from_hex("91 82a17601a17601"), {.refuse_repeated_keys = true})
              .error()
              .code == ErrorCode::repeated_key);
    const auto errors = format("cbor").find_errors<Rows>(from_hex("83 a16176f5 a0 18"));
    REQUIRE(errors.size() == 3);
    CHECK(errors[1].code == ErrorCode::missing_field);
    CHECK(errors[2].code == ErrorCode::syntax);
    CHECK(format("cbor").try_deserialize<int>(from_hex("0101")).error().message() ==
          "invalid cbor at byte 1: more bytes follow the document");
}

TEST_CASE("hostile input gets a quick error under a memory cap") {
    const auto [name, digits, code] = GENERATE(table<std::string, std::string, std::string>({
        {"cbor", "", "empty_input"},
        {"cbor", "9b ffffffffffffffff 00", "syntax"},
        {"cbor", "bb 8000000000000000 0000", "syntax"},
        {"cbor", "7b 7fffffffffffffff 61", "syntax"},
        {"cbor", "5f 5a7fffffff 00 ff", "syntax"},
        {"cbor", "7f 61c3 61a9 ff", "syntax"},
        {"cbor", repeated("99ffff", 500) + repeated("00", 70'000), "syntax"},
        {"cbor", repeated("d9d9f7", 200'000), "syntax"},
        {"cbor", repeated("d864", 200'000), "syntax"},
        {"cbor", repeated("d864", 200'000) + "00", "type_mismatch"},
        {"cbor", "c8 a1 80 00", "type_mismatch"},
        {"cbor", "c8 81 c0 61ff", "invalid_encoding"},
        {"cbor", repeated("c2", 200'000), "syntax"},
        {"cbor", repeated("9f", 200'000), "too_deep"},
        {"cbor", "a1 62c0ae 00", "invalid_encoding"},
        {"msgpack", "dd ffffffff 00", "syntax"},
        {"msgpack", "df ffffffff 0000", "syntax"},
        {"msgpack", "db ffffffff 61", "syntax"},
        {"msgpack", "c9 ffffffff 01", "syntax"},
        {"msgpack", "d7ff ffffffff00000000", "syntax"},
        {"msgpack", repeated("81a0", 200'000), "too_deep"},
        {"msgpack", "a3 eda080", "invalid_encoding"},
        {"bson", "ffffff7f 00", "syntax"},
        {"bson", "00000000 00", "syntax"},
        {"bson", "05000000 01", "syntax"},
        {"bson", "0e000000 026100 ffffff7f 6100 00", "syntax"},
        {"bson", "0d000000 036100 04000000 00 00", "syntax"},
        {"bson", "0d000000 036100 05000000 01 00", "syntax"},
        {"bson", "0d000000 056100 ffffffff 00 00", "syntax"},
        {"bson", "09000000 086100 02 00", "syntax"},
        {"bson", "08000000 0aff00 00", "invalid_encoding"},
    }));
    CAPTURE(name, digits.substr(0, 60));
    CHECK(from<Value>(name, digits).starts_with(code));
    CHECK_FALSE(from<std::vector<Everything>>(name, digits).starts_with('['));
    const CommandResult result = run_command(
        MEMORY_CAP + run_words(TOOL_FILE) + " convert --to json --from " + name, from_hex(digits));
    CHECK(result.status == 1);
    CHECK_THAT(result.err, contains("<stdin>: ") && !contains("memory"));
}

TEST_CASE("the limits of depth and size hold, also in a value that is skipped") {
    const Value nested = json().deserialize<Value>(R"({"x":[[{}]]})");
    for (const std::string& name : all_formats) {
        const std::string bytes = format(name).serialize(nested);
        const auto with = [&](Limits limits) { return load_format(name, {.limits = limits}); };
        CHECK(with({.max_depth = 4})->try_deserialize<Ping>(bytes));
        CHECK(summary_of(with({.max_depth = 3})->try_deserialize<Ping>(bytes).error()) ==
              "too_deep /x/0/0");
        CHECK(summary_of(with({.max_depth = 3})->try_serialize(nested).error()) ==
              "too_deep /x/0/0");
        CHECK(with({.max_bytes = bytes.size() - 1})->try_deserialize<Ping>(bytes).error().code ==
              ErrorCode::too_large);
    }
}

TEST_CASE("generated objects come back equal, and no cut or damage parts the two ways of reading") {
    const std::string name = GENERATE(from_range(all_formats));
    Random random(16);
    int written = 0;
    for (int round = 0; round < 60; ++round) {
        const Everything object = generate(random, 1);
        const std::string digits = to(name, object);
        if (digits.find(' ') != std::string::npos) {
            CHECK(name != "cbor");
            continue;
        }
        ++written;
        std::string bytes = from_hex(digits);
        CHECK(json().deserialize<Value>(decoded(name, type_of<Everything>(), bytes)) ==
              Value::from(object));
        CHECK(decoded(name, type_of<Everything>(), bytes + '\0').starts_with("syntax"));
        CHECK(
            decoded(name, type_of<Everything>(), bytes.substr(0, 1 + random() % (bytes.size() - 1)))
                .starts_with("syntax"));
        for (int change = 0; change < 20; ++change) {
            std::string damaged = bytes;
            char& byte = damaged[random() % bytes.size()];
            byte = static_cast<char>(byte ^ (1 << (random() % 8)));
            decoded(name, type_of<Everything>(), damaged);
        }
    }
    CHECK(written >= 10);
}

TEST_CASE("the vector check of UTF-8 agrees with the plain one at every place") {
    constexpr unsigned char edges[] = {0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1,
                                       0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5};
    Random random(8);
    std::size_t valid = 0;
    for (int round = 0; round < 200'000; ++round) {
        std::vector<char> text(1 + random() % (round % 4 == 0 ? 300 : 70), 'a');
        // Mostly a lead and then continuations, so that many texts are valid.
        std::size_t at = random() % text.size();
        text[at] = static_cast<char>(edges[random() % 17]);
        for (auto left = random() % 4; left != 0 && ++at < text.size(); --left) {
            text[at] =
                static_cast<char>(edges[random() % 8 == 0 ? random() % 17 : 2 + random() % 6]);
        }
        const bool expected = jsonplug_is_utf8(text.data(), text.size());
        valid += expected ? 1 : 0;
        const bool portably =
            text.size() <= 32 ? expected
                              : codec::checking::is_long_utf8_anywhere(text.data(), text.size());
        if (codec::is_utf8({text.data(), text.size()}) != expected || portably != expected) {
            FAIL(to_hex({text.data(), text.size()}));
        }
    }
    CHECK(valid > 10'000);
}

#ifdef COUNTS_ALLOCATIONS
TEST_CASE("a warm read or write of same-shaped structs allocates nothing") {
    using Lines = Holder<std::vector<Holder<std::pair<std::string, std::vector<Milliseconds>>>>>;
    const std::string name = GENERATE(from_range(all_formats));
    const JsonObjectSerializer& tested = format(name);
    const Lines original{
        {500, {{std::string(40, 'x'), {Milliseconds(std::chrono::milliseconds(1))}}}}};
    std::string bytes;
    Lines lines;
    const auto both = [&] {
        tested.serialize(original, bytes);
        tested.deserialize_into(bytes, lines);
    };
    CHECK(bench::count_allocations(both).count > 0);
    CHECK(bench::count_allocations(both).count == 0);
    CHECK(tested.serialize(lines) == bytes);
}
#endif

} // namespace jsonplug::test
