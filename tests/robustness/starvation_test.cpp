// Each allocation fails in turn, in each feature beyond a plain read or write.
#include "core/application_types.hpp"
#include "core/everywhere.hpp"
#include "robustness/heap.hpp"
#include "support/files.hpp"

#include <jsonplug/schema.hpp>

#include <functional>
#include <sstream>
#include <thread>

namespace jsonplug::test {
namespace {

using application::Drawing;

const std::string& drawing_text() {
    static const std::string text = file_content(JSONPLUG_SOURCE_DIR "/tests/fuzz/seeds/drawing");
    return text;
}

struct Attempt {
    bool was_starved = false;
    bool is_sound = false;
};

/// `work` answers its result as text. Without memory it may throw, but gives no other answer.
Attempt attempt(const std::function<std::string()>& work, const std::string& expected,
                const std::function<bool()>& is_untouched, std::size_t successes,
                std::size_t failures) {
    std::optional<std::string> result;
    bool is_other_error = false;
    heap::fail_after(successes, failures);
    try {
        result = work();
    } catch (const std::bad_alloc&) {
        result.reset();
    } catch (const Error& error) {
        // A standard stream turns the exception into its bad bit.
        is_other_error = error.code != ErrorCode::backend_failure && error.code != ErrorCode::io;
    }
    const bool was_starved = heap::stop_failing();
    return {was_starved,
            result ? *result == expected
                   : was_starved && !is_other_error && is_untouched() && work() == expected};
}

/// `prepare` runs before each attempt, and `is_untouched` after each that throws.
void starve(
    const std::function<std::string()>& work, const std::function<void()>& prepare = [] {},
    const std::function<bool()>& is_untouched = [] { return true; }) {
    prepare();
    REQUIRE(is_untouched());
    const std::string expected = work();
    for (const std::size_t failures : {std::size_t{1}, SIZE_MAX}) {
        std::size_t successes = 0;
        for (Attempt last{.was_starved = true}; last.was_starved; ++successes) {
            prepare();
            const std::size_t before = heap::blocks();
            // A thread of its own starts with no scratch memory, and leaves none.
            std::thread([&] {
                last = attempt(work, expected, is_untouched, successes, failures);
            }).join();
            prepare();
            const std::size_t after = heap::blocks();
            INFO("allocation " << successes << ", failures " << failures);
            REQUIRE(last.is_sound);
            REQUIRE(after == before);
        }
        CHECK(successes > 1);
    }
}

} // namespace

TEST_CASE("without memory, unions, classes and documents leak nothing on any backend or format") {
    const auto drawing = builtin().deserialize<Drawing>(drawing_text());
    std::vector<Serializer> serializers = all_backends();
    for (const char* format : {"cbor", "msgpack", "bson"}) {
        serializers.push_back(load_format(format, {}));
    }
    for (const Serializer& json : serializers) {
        INFO(json->name());
        const std::string input = json->serialize(drawing);
        starve([&] { return json->serialize(json->deserialize<Drawing>(input)); });
        starve([&] { return json->serialize(json->deserialize<Document>(input)); });
    }
}

TEST_CASE("without memory, conversions, error lists, schemas and sorting leak nothing") {
    const Value value = Value::parse(drawing_text());
    starve([&] { return Value::from(value.as<Drawing>()).dump(); });
    starve([&] { return value.as<Document>().root()["extra"].as<Value>().dump(); });
    starve([&] { return builtin().serialize(value, {.canonical = true}); });
    starve([&] { return builtin().serialize(value, {.sort_keys = true, .ascii = true}); });
    starve([] { return schema_of<Drawing>().dump(); });
    starve([] {
        const auto errors = builtin().find_errors<Drawing>(
            R"({"zoom":0,"owners":[{"id":1,"name":""}],"edits":[{"x":1}],"size":{"Unit":"x"}})");
        return errors.at(3).message();
    });
}

TEST_CASE("without memory, a patch changes nothing") {
    const Value from = Value::parse(drawing_text());
    const Value patch = Value::parse(R"([
        {"op":"copy","from":"/owners","path":"/edits/1"},
        {"op":"remove","path":"/figure"},
        {"op":"move","from":"/captions","path":"/extra/longer than a small string"},
        {"op":"replace","path":"/size","value":["longer than a small string"]},
        {"op":"add","path":"/owners/-","value":"longer than a small string"}])");
    Value value;
    const auto reset = [&] { value = Value(from); };
    const auto is_untouched = [&] { return value.dump() == from.dump(); };
    starve([&] { return apply_patch(value, patch), std::to_string(value.size()); }, reset,
           is_untouched);
    starve([&] { return diff(from, patch).dump() + diff(from, Value::parse("{}")).dump(); });

    const Value merged =
        Value::parse(R"({"zoom":null,"extra":{"a":{"b":"longer than a small string"}},"c":1})");
    starve([&] { return apply_merge_patch(value, merged), std::to_string(value.size()); }, reset,
           is_untouched);
}

TEST_CASE("without memory, a merge into an object leaks nothing") {
    starve([] {
        auto drawing = builtin().deserialize<Drawing>("{}");
        builtin().merge_into(drawing_text(), drawing);
        builtin().merge_into(R"({"captions":{"a":null,"b":{}},"figure":{"parts":[]}})", drawing);
        return builtin().serialize(drawing);
    });
}

TEST_CASE("without memory, streams leak nothing and lose no record") {
    const auto json = load();
    const std::string lines = drawing_text() + "\n{}\n";
    starve([&] {
        std::ostringstream out;
        out.exceptions(std::ios::badbit);
        json->serialize(json->deserialize<Drawing>(drawing_text()), out);
        return out.str();
    });
    starve([&] {
        std::string text;
        PushReader reader(*json);
        for (std::size_t at = 0; at < lines.size(); at += 100) {
            reader.feed(std::string_view(lines).substr(at, 100));
            while (const auto drawing = reader.next<Drawing>()) {
                text += json->serialize(drawing->value());
            }
        }
        return text;
    });
    for (const unsigned threads : {1U, 2U}) {
        starve([&] {
            std::string text;
            std::istringstream in(lines);
            for_each_line<Drawing>(*json, in, {.threads = threads}, [&](Result<Drawing>& drawing) {
                text += json->serialize(drawing.value());
            });
            return text;
        });
    }
}

} // namespace jsonplug::test
