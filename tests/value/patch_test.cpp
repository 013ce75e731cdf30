#include "core/everywhere.hpp"
#include "support/files.hpp"
#include "value/random_values.hpp"

#include <malloc.h>

namespace jsonplug::test {
namespace {

Value patched(Value value, const Value& patch) {
    apply_patch(value, patch);
    return value;
}

/// The error of a patch, which must have left no trace, not even in the order of keys.
Error failure(const Value& value, const Value& patch) {
    Value target = value;
    Error error = thrown_by([&] { apply_patch(target, patch); });
    REQUIRE_FALSE(first_difference(target, value));
    return error;
}

Value operation(const char* verb, const std::string& path, const char* key = "unused",
                const Value& argument = {}) {
    return Object{{"op", verb}, {"path", path}, {key, argument}};
}

Value numbered(int first, int end) {
    Value object;
    for (int number = first; number < end; ++number) {
        object[std::to_string(number)] = number;
    }
    return object;
}

/// The pseudocode of RFC 7396.
Value merged_plainly(Value target, const Value& patch) {
    if (!patch.is_object()) {
        return patch;
    }
    if (!target.is_object()) {
        target = Object();
    }
    for (const auto& [key, change] : patch.items()) {
        if (change.is_null()) {
            target.erase(key);
        } else {
            target[key] = merged_plainly(target[key], change);
        }
    }
    return target;
}

} // namespace

TEST_CASE("a JSON Pointer leads where RFC 6901 says") {
    Value value = Value::parse(R"({"foo":["bar","baz"],"":0,"a/b":1,"m~n":8,"~1":9," ":7,"01":2})");
    CHECK(&value.at_pointer("") == &value);
    CHECK(value.at_pointer("/foo/1") == "baz");
    CHECK(value.at_pointer("/") == 0);
    CHECK(value.at_pointer("/a~1b") == 1);
    CHECK(value.at_pointer("/m~0n") == 8);
    CHECK(value.at_pointer("/~01") == 9);
    CHECK(value.at_pointer("/01") == 2);
    value.at_pointer("/foo/0") = 5;
    CHECK(*value.find_pointer("/foo/0") == 5);

    const std::pair<const char*, const char*> dead_ends[] = {
        {"/bar", "missing_field"},          {"/foo/2", "wrong_length /foo"},
        {"/foo/-", "wrong_length /foo"},    {"/foo/01", "type_mismatch /foo"},
        {"/foo/+1", "type_mismatch /foo"},  {"/foo/", "type_mismatch /foo"},
        {"/a~1b/c", "type_mismatch /a~1b"}, {"/foo/18446744073709551617", "type_mismatch /foo"}};
    for (const auto& dead_end : dead_ends) {
        CHECK(summary(thrown_by([&] { value.at_pointer(dead_end.first); })) == dead_end.second);
        CHECK(value.find_pointer(dead_end.first) == nullptr);
    }
    for (const char* text : {"foo", "#/foo", "/bar/~", "/~2"}) {
        CHECK(thrown_by([&] { value.find_pointer(text); }).code == ErrorCode::syntax);
    }
}

TEST_CASE("the public JSON Patch tests pass") {
    const auto folder = test_data("json-patch");
    if (!folder) {
        return;
    }
    for (const char* file : {"tests.json", "spec_tests.json"}) {
        const auto cases =
            builtin().read_file<Value>(*folder / file, {.allow_repeated_keys = true});
        REQUIRE(cases.size() > 10);
        for (const Value& test : cases) {
            INFO(test.dump());
            if (test.value("disabled", false)) {
                continue;
            }
            if (test.contains("error")) {
                failure(test["doc"], test["patch"]);
            } else {
                CHECK(patched(test["doc"], test["patch"]) == test.value("expected", test["doc"]));
            }
        }
    }
}

TEST_CASE("a patch does what its operations do one by one, or else nothing") {
    RandomValues random(5);
    int failed = 0;
    for (int round = 0; round < 1500; ++round) {
        const Value start = random.value();
        Value expected = start;
        Value patch = Array();
        bool fails = false;
        while (!fails && patch.size() < 5) {
            constexpr const char* verbs[] = {"add", "add", "remove", "replace", "move", "copy"};
            Value next = operation(verbs[random.below(6)], random.pointer_into(expected), "from",
                                   random.pointer_into(expected));
            next["value"] = random.value(2);
            try {
                expected = patched(expected, Array{next});
            } catch (const Error&) {
                fails = random.below(4) == 0;
                if (!fails) {
                    continue;
                }
            }
            patch.push_back(next);
        }
        INFO(start.dump() << " " << patch.dump());
        if (fails) {
            ++failed;
            CHECK(failure(start, patch)
                      .reason.starts_with("operation " + std::to_string(patch.size() - 1)));
        } else {
            REQUIRE_FALSE(first_difference(patched(start, patch), expected));
        }
    }
    CHECK(failed > 300);
    CHECK(failed < 1200);
}

TEST_CASE("a long patch on wide containers does what its operations do one by one, or nothing") {
    RandomValues random(9);
    const Value start = Object{{"o", numbered(0, 1000)}, {"a", Array(50, Array{1})}};
    for (int round = 0; round < 4; ++round) {
        Value patch = Array();
        for (int key = 0; key < 100; ++key) {
            patch.push_back(operation("remove", "/o/" + std::to_string(key)));
        }
        Value expected = start;
        expected["o"] = numbered(100, 1000);
        const auto path = [&] {
            const std::string step =
                std::to_string(random.below(50) + (random.below(3) == 0 ? 80 : 0));
            const char* const parents[] = {"/a/", "/a/", "/a/", "/o/", "/o/", "/o/110/", "/a/3/"};
            return parents[random.below(std::size(parents))] + step;
        };
        while (patch.size() < 700) {
            constexpr const char* verbs[] = {"add", "add", "remove", "replace", "move", "copy"};
            Value next = operation(verbs[random.below(6)], path(), "from", path());
            next["value"] = patch.size();
            if (patch.size() % 200 == 0) {
                next = operation("test", "", "value", expected);
            } else if (patch.size() % 333 == 0) {
                next = operation("copy", "/copy", "from", "/o");
            }
            try {
                apply_patch(expected, Array{next});
                patch.push_back(next);
            } catch (const Error& error) {
                if (random.below(60) == 0) {
                    Value failing = patch;
                    failing.push_back(next);
                    const Error same = failure(start, failing);
                    REQUIRE((same.code == error.code && same.path == error.path));
                    REQUIRE(same.reason.ends_with(error.reason.substr(error.reason.find(':'))));
                }
            }
        }
        const Value result = patched(start, patch);
        REQUIRE_FALSE(first_difference(result, expected));
        REQUIRE((expected == result));
    }
}

TEST_CASE("the patch between two wide values does not shift their content again and again") {
    // Each would pass the limit on shifts, if an operation moved all that comes after its place.
    constexpr int half = 20'000;
    Array more(half, 1);
    more.insert(more.end(), half, 2);
    const std::pair<Value, Value> pairs[] = {{numbered(0, 2 * half), numbered(half, 2 * half)},
                                             {more, Array(half, 2)},
                                             {Array(half, 2), more}};
    for (const auto& [from, to] : pairs) {
        CHECK((patched(from, diff(from, to)) == to));
    }
}

TEST_CASE("a patch's error names the operation and the place") {
    const Value value = Value::parse(R"({"a":{"b":[1]}})");
    const auto message = [&](const Value& second) {
        return failure(value, Array{operation("add", "/c", "value"), second}).message();
    };
    CHECK(message(operation("remove", "/a/x")) ==
          R"(operation 1 of the patch: missing field "x" (at /a))");
    CHECK_THAT(message(operation("add", "/a/b/2", "value")),
               contains("no element 2 in an array of 1"));
    CHECK_THAT(message(operation("add", "/d")), contains(R"(missing field "value")"));
    CHECK_THAT(message(operation("copy", "/d", "from", 1)), contains(R"(a string as "from")"));
    CHECK_THAT(message(operation("move", "/a/b/0", "from", "/a")), contains("into itself (at /a)"));
    CHECK_THAT(message(operation("test", "/a/b", "value", 2)), contains("test failed"));
    CHECK_THAT(message(operation("remove", "")), contains("whole value"));
    CHECK_THAT(message(operation("delete", "/a")), contains(R"("remove")"));
    CHECK(failure(value, operation("remove", "/a")).code == ErrorCode::type_mismatch);
}

TEST_CASE("a patch that copies a value into itself again and again is stopped") {
    const Value doubling = Array(100, operation("copy", "/-", "from", ""));
    const Error error = failure(Array{std::string(4000, 'x')}, doubling);
    CHECK(error.code == ErrorCode::too_large);
    CHECK_THAT(error.reason, contains("67108864 bytes"));

    Value value = Array{std::string(1000, 'x')};
    const Value twice = Array(2, operation("copy", "/-", "from", "/0"));
    CHECK(thrown_by([&] { apply_patch(value, twice, 2000); }).code == ErrorCode::too_large);
    apply_patch(value, twice, 3000);
    CHECK(value.size() == 3);
}

TEST_CASE("a patch that shifts a long array again and again is stopped") {
    const Value patch = Array(500, operation("move", "/0", "from", "/9999"));
    Value value = Array(10'000);
    value.back() = "last";
    const Error error = thrown_by([&] { apply_patch(value, patch, 0); });
    CHECK(error.code == ErrorCode::too_large);
    CHECK_THAT(error.reason, contains("4194304 values"));
    CHECK((value.size() == 10'000 && value.back() == "last"));
}

TEST_CASE("a copy of an object that was once large takes little memory") {
    Value large = numbered(0, 100'000);
    large.erase(large.begin() + 20, large.end());
    const auto in_use = [] { return ::mallinfo2().uordblks + ::mallinfo2().hblkhd; };
    const std::size_t before = in_use();
    const Value value = large;
    const Object object = large.object();
    CHECK(in_use() - before < 100'000);
    CHECK((large == value && large.object() == object));
}

TEST_CASE("a patch may be a part of the value that it changes") {
    Value value =
        Object{{"patch", Array{operation("remove", "/patch"), operation("add", "/a", "value", 1)}}};
    apply_patch(value, value["patch"]);
    CHECK(value == Object{{"a", 1}});
    value["next"] = Object{{"next", nullptr}, {"b", 2}};
    apply_merge_patch(value, value["next"]);
    CHECK(value == Object{{"a", 1}, {"b", 2}});
}

TEST_CASE("a merge patch does what RFC 7396 says") {
    RandomValues random(6);
    for (int round = 0; round < 2000; ++round) {
        Value value = random.value();
        const Value patch = random.value();
        const Value expected = merged_plainly(value, patch);
        apply_merge_patch(value, patch);
        REQUIRE_FALSE(first_difference(value, expected));
    }
}

TEST_CASE("the diff of two values turns one into the other") {
    RandomValues random(7);
    for (int round = 0; round < 2000; ++round) {
        const Value from = random.value();
        Value to = from;
        if (Value* part = to.find_pointer(random.pointer_into(to))) {
            *part = random.value();
        }
        INFO(from.dump() << " " << to.dump());
        const Value patch = diff(from, to);
        REQUIRE(patched(from, patch) == to);
        REQUIRE(patch.empty() == (from == to));
    }
    CHECK(diff(Array{1, 2, 3}, Array{1, 9, 2, 3}) == Array{operation("add", "/1", "value", 9)});
    CHECK(diff(Array{1, 2, 3}, Array{2, 3}).dump() == R"([{"op":"remove","path":"/0"}])");
}

TEST_CASE("values of any depth are patched") {
    constexpr std::size_t depth = 50'000;
    Value value = nested(depth, 1);
    const Value other = nested(depth, 2);
    apply_patch(value, diff(value, other));
    CHECK((value == other));

    Value objects;
    Value* innermost = &objects;
    for (std::size_t level = 0; level < depth; ++level) {
        innermost = &(*innermost)["k"];
    }
    *innermost = 1;
    apply_merge_patch(value, objects);
    CHECK((value == objects));
}

} // namespace jsonplug::test
