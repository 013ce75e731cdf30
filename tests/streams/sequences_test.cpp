// Documents that follow one another, in JSON and in the binary formats.
#include "serializers.hpp"
#include "support/files.hpp"

#include <set>
#include <sstream>

namespace jsonplug::test {
namespace {

using namespace std::string_view_literals;

struct Tick {
    int n;
    std::string note;
    std::vector<std::map<std::string, double>> parts;

    bool operator==(const Tick&) const = default;
};

const std::vector<Tick> ticks{
    {1, "", {}}, {300, std::string(300, '}'), {{{"a", 0.1}}, {}}}, {-70000, "é", {{}}}};

std::string log_of(const JsonObjectSerializer& format) {
    std::ostringstream stream;
    RecordWriter writer(format, stream);
    for (const Tick& tick : ticks) {
        writer.write(tick);
    }
    writer.finish();
    return stream.str();
}

/// Each record as JSON, or its error's code and offset. Pieces of every size must give the same.
template <class T = Value>
std::string pushed(const JsonObjectSerializer& format, std::string_view bytes) {
    std::set<std::string> outcomes;
    for (const std::size_t piece : {std::size_t{1}, std::size_t{3}, bytes.size()}) {
        PushReader reader(format);
        std::string outcome;
        for (std::size_t at = 0; at < bytes.size() + piece; at += piece) {
            at < bytes.size() ? reader.feed(bytes.substr(at, piece)) : reader.finish();
            while (const auto record = reader.next<T>()) {
                outcome += *record ? builtin().serialize(**record)
                                   : std::string(to_string(record->error().code)) + '@' +
                                         std::to_string(record->error().offset);
                outcome += ' ';
            }
        }
        outcomes.insert(outcome);
    }
    REQUIRE(outcomes.size() == 1);
    return *outcomes.begin();
}

} // namespace

TEST_CASE("what a RecordWriter wrote is read back by read_records, from a stream or a file") {
    const TemporaryFolder folder;
    for (const Serializer& format : all_serializers()) {
        INFO(format->name());
        replace_file(folder.path() / "log", log_of(*format));
        std::istringstream stream(log_of(*format));
        std::vector<Tick> from_stream;
        std::vector<Tick> from_file;
        for (const auto& tick : read_records<Tick>(*format, stream)) {
            from_stream.push_back(tick.value());
        }
        for (const auto& tick : read_records<Tick>(*format, folder.path() / "log")) {
            from_file.push_back(tick.value());
        }
        CHECK(from_stream == ticks);
        CHECK(from_file == ticks);
    }
}

TEST_CASE("next_into gives each record of a log that comes byte by byte as soon as it is whole") {
    for (const Serializer& format : all_serializers()) {
        INFO(format->name());
        PushReader reader(*format);
        Tick tick;
        for (const Tick& expected : ticks) {
            for (const char byte : format->serialize(expected)) {
                REQUIRE_FALSE(reader.next_into(tick));
                reader.feed({&byte, 1});
            }
            reader.next_into(tick).value().value();
            CHECK(tick == expected);
        }
    }
}

TEST_CASE("a log that ends inside a record gives the whole ones, and then says it is cut off") {
    for (const Serializer& format : all_serializers()) {
        const std::string whole = log_of(*format);
        const std::string last = format->serialize(ticks.back());
        for (std::size_t size = 1; size < last.size(); ++size) {
            INFO(format->name() << ' ' << size);
            std::istringstream stream(whole + last.substr(0, size));
            RecordReader reader(*format, stream, Layout::documents);
            for (const Tick& tick : ticks) {
                REQUIRE(reader.next<Tick>().value().value() == tick);
            }
            const Error error = reader.next<Tick>().value().error();
            CHECK_THAT(error.reason, contains("cut off"));
            CHECK(error.offset == whole.size() + size);
            CHECK_FALSE(reader.next<Tick>());
        }
    }
}

TEST_CASE("a record that does not fit its type has its offset in the log, and spoils no other") {
    for (const Serializer& format : binary_formats()) {
        const std::string good = format->serialize(Box<int>{1});
        const std::string bad = format->serialize(Box<bool>{true});
        const std::size_t offset = format->try_deserialize<Box<int>>(bad).error().offset;
        CHECK(pushed<Box<int>>(*format, good + bad + good) ==
              R"({"v":1} type_mismatch@)" + std::to_string(good.size() + offset) + R"( {"v":1} )");
    }
}

TEST_CASE("the end of a record is found in every encoding, and damage ends a log") {
    if (const Serializer cbor = binary_format("cbor")) {
        CHECK(pushed(*cbor, "\x82\x9F\x01\xBF\x61k\x7F\x61x\x60\xFF\xFF\xFF\x02\xD9\xD9\xF7\x03"
                            "\xF9\x3C\x00\x80"sv) == R"([[1,{"k":"x"}],2] 3 1.0 [] )");
        CHECK(pushed(*cbor, "\x01\x82\x01\xFF\x02") == "1 syntax@3 ");
        CHECK(pushed(*cbor, "\x01\x1C\x02") == "1 syntax@1 ");
        CHECK(pushed(*cbor, "\x5B\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01") == "syntax@10 ");
        CHECK(pushed(*cbor, std::string(2000, '\x9F')) == "syntax@513 ");
    }
    if (const Serializer msgpack = binary_format("msgpack")) {
        CHECK(pushed(*msgpack, "\x92\x90\x81\xA1k\xC0\x07\x91\xC1\x07") ==
              R"([[],{"k":null}] 7 syntax@8 )");
    }
    if (const Serializer bson = binary_format("bson")) {
        CHECK(pushed(*bson, "\5\0\0\0\0\5\0\0\0\1\5\0\0\0\0"sv) == "{} syntax@5 ");
    }
}

TEST_CASE("a broken record that swallows many lines ends the reading") {
    const auto results_of = [](int open_lines) {
        std::string text;
        for (int line = 0; line < open_lines; ++line) {
            text += "[\n";
        }
        std::istringstream stream(text + "[1]\n");
        int count = 0;
        for ([[maybe_unused]] const auto& record : read_records<Value>(builtin(), stream)) {
            ++count;
        }
        return count;
    };
    CHECK(results_of(2) == 3);
    CHECK(results_of(100) == 1);
}

TEST_CASE("max_bytes holds for each record of a binary log, and not for the whole") {
    for (const Serializer& format : load_binary_formats({.limits = {.max_bytes = 20}})) {
        const std::string small = format->serialize(Box<int>{1});
        std::string log;
        std::string expected;
        for (int count = 0; count < 10; ++count) {
            log += small;
            expected += R"({"v":1} )";
        }
        CHECK(pushed(*format, log + format->serialize(Box<std::string>{std::string(60, 'x')})) ==
              expected + "too_large@" + std::to_string(log.size()) + ' ');
    }
}

TEST_CASE(
    "read_records goes on after a damaged line of JSON, but not inside an indented document") {
    const auto outcome = [](const std::string& text) {
        std::istringstream stream(text);
        std::string all;
        for (const auto& box : read_records<Box<int>>(builtin(), stream)) {
            all += (box ? std::to_string(box->v) : summary(box.error())) + ';';
        }
        return all;
    };
    CHECK(outcome("{\"v\":1}{\"v\":2}\n{\n  \"v\": 3\n}") == "1;2;3;");
    CHECK(outcome("{\"v\":1\n{\"v\":2}\n{\"v\":\"\n{\"v\":4}\n") ==
          "syntax 2:1;2;syntax /v 3:7;4;");
    CHECK(outcome("{\n  \"v\": x,\n  \"w\": {\"v\":2}\n}\n") == "syntax /v 2:8;");
}

TEST_CASE("a RecordWriter takes the options that leave a record on its line") {
    std::ostringstream stream;
    RecordWriter(builtin(), stream, Layout::lines, {.non_finite = NonFinite::null}).write(HUGE_VAL);
    CHECK(stream.str() == "null\n");
    CHECK(thrown_by([&] {
              return RecordWriter(builtin(), stream, Layout::lines, {.pretty = true});
          }).code == ErrorCode::config);
}

TEST_CASE("a format's RecordWriter that ends unfinished tells the config's on_warning") {
    const TemporaryFolder folder;
    replace_file(folder.path() / "log", "old");
    std::size_t warnings = 0;
    const auto formats =
        load_binary_formats({.on_warning = [&](const auto& /*warning*/) { ++warnings; }});
    for (const Serializer& format : formats) {
        RecordWriter(*format, folder.path() / "log").write(ticks[0]);
    }
    CHECK(warnings == formats.size());
    CHECK(file_content(folder.path() / "log") == "old");
}

} // namespace jsonplug::test
