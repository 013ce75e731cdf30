// PushReader, and what the record readers do beyond tests/core/files_test.cpp.
#include "core/everywhere.hpp"
#include "core/generated.hpp"

#include <sstream>

namespace jsonplug::test {
namespace {

struct N {
    int n;
};

/// Its converter fails with the code that it reads, unless that is 0.
struct Touchy {};

} // namespace
} // namespace jsonplug::test

template <> struct jsonplug::Converter<jsonplug::test::Touchy> {
    static int to_json(const test::Touchy& /*touchy*/) { return 0; }
    static test::Touchy from_json(int code) {
        if (code < 0) {
            throw std::logic_error("a bug");
        }
        return code == 0 ? test::Touchy{} : throw Error(static_cast<ErrorCode>(code), "inner");
    }
};

namespace jsonplug::test {
namespace {

using Outcomes = std::vector<std::string>;

template <class T> std::string outcome(const Result<T>& result, bool in_full) {
    return result    ? builtin().serialize(*result)
           : in_full ? std::to_string(result.error().offset) + " " + result.error().message()
                     : summary(result.error());
}

/// `chunk_size()` gives the size of each chunk. "finish" marks where the input ended.
template <class T, class Size>
Outcomes pushed(const JsonObjectSerializer& json, std::string_view text, Size chunk_size,
                bool in_full) {
    PushReader reader(json);
    Outcomes outcomes;
    const auto drain = [&] {
        while (const auto result = reader.next<T>()) {
            outcomes.push_back(outcome(*result, in_full));
        }
    };
    while (!text.empty()) {
        const std::size_t size = std::min<std::size_t>(chunk_size(), text.size());
        reader.feed(text.substr(0, size));
        text.remove_prefix(size);
        drain();
    }
    outcomes.emplace_back("finish");
    reader.finish();
    drain();
    return outcomes;
}

/// It requires the same on every backend, and for chunks of every size.
template <class T = Value> Outcomes documents(std::string_view text, const Config& config = {}) {
    const std::vector<Serializer> backends = load_all(config);
    const auto whole = [&] { return text.size(); };
    const Outcomes expected = pushed<T>(*backends.front(), text, whole, true);
    for (const Serializer& json : backends) {
        for (std::size_t size = 1; size <= text.size(); ++size) {
            REQUIRE(pushed<T>(*json, text, [&] { return size; }, true) == expected);
        }
    }
    return pushed<T>(*backends.front(), text, whole, false);
}

class Immutable {
public:
    explicit Immutable(int value) : n(value) {}
    const int n;
};
constexpr auto jsonplug_rules(For<Immutable>) {
    return rule::rules(rule::constructor<&Immutable::n>("n"));
}

const Config relaxed{.read = {.allow_comments = true, .allow_trailing_commas = true}};

} // namespace

TEST_CASE("a push reader gives each document as soon as it is whole") {
    CHECK(documents(R"({"a":"}\""}[1, [2]] "x\\""y"truenull false)") ==
          Outcomes{R"({"a":"}\""})", "[1,[2]]", R"("x\\")", R"("y")", "true", "null", "false",
                   "finish"});
    CHECK(documents("1 -2.5[3]4\"a\"56") ==
          Outcomes{"1", "-2.5", "[3]", "4", "\"a\"", "finish", "56"});
    CHECK(documents(" \r\n") == Outcomes{"finish"});
    CHECK(documents("\xEF\xBB\xBF{}\xEF\xBB\xBF"
                    "1 ") == Outcomes{"{}", "1", "finish"});
    CHECK(documents("/* [ */[1,/*]*/]// \"\n2// end", relaxed) == Outcomes{"[1]", "2", "finish"});
}

TEST_CASE("a push reader goes on after a document that does not fit") {
    CHECK(documents<N>("{\"n\":1}\n {\"n\":\"é\"} [] {\"n\":2}") ==
          Outcomes{R"({"n":1})", "type_mismatch /n 2:7", "type_mismatch 2:12", R"({"n":2})",
                   "finish"});
    CHECK(documents("[[1]] 2 ", {.limits = {.max_depth = 1}}) ==
          Outcomes{"too_deep /0 1:2", "2", "finish"});
    CHECK(documents<N>(R"({"n":1,"n":2}{"n":3})", {.read = {.refuse_repeated_keys = true}}) ==
          Outcomes{"repeated_key /n 1:8", R"({"n":3})", "finish"});
}

TEST_CASE("a push reader ends where the input is not JSON") {
    CHECK(documents("1 [2,,3] 4 ") == Outcomes{"1", "syntax /1 1:6", "finish"});
    CHECK(documents("1,2 ") == Outcomes{"1", "syntax 1:2", "finish"});
    CHECK(documents("12x 3 ") == Outcomes{"syntax 1:3", "finish"});
    CHECK(documents("{}} {}") == Outcomes{"{}", "syntax 1:3", "finish"});
    CHECK(documents("/**/1 ") == Outcomes{"syntax 1:1", "finish"});
    CHECK(documents("\"\xFF\" 1 ") == Outcomes{"invalid_encoding 1:2", "finish"});
    CHECK(documents<N>(R"({"n":"x",} {"n":1})") == Outcomes{"syntax 1:9", "finish"});

    PushReader reader(builtin());
    reader.feed("tru 1 ");
    CHECK(reader.next<Value>()->error() == builtin().try_deserialize<Value>("tru ").error());
    CHECK(reader.failed());
}

TEST_CASE("a push reader names a comment that is not allowed") {
    for (const char* text : {"// note\n1 ", "/* note */ 1 ", "[ /* ] */ ]"}) {
        CHECK(documents(text).size() == 2);
        PushReader reader(builtin());
        reader.feed(text);
        CHECK_THAT(reader.next<Value>()->error().reason, contains("allow_comments accepts it"));
    }
}

TEST_CASE("a push reader does not wait for the end of a document that has broken off") {
    const std::string padding(GENERATE(0U, 70U), ' ');
    for (const char* broken : {"{\"a\":1", "{\"a\":\"text"}) {
        const Outcomes outcomes = documents(broken + padding + "\n{\"b\":2}" + padding);
        REQUIRE(outcomes.size() == 2);
        CHECK(outcomes[0].starts_with("syntax"));
    }
}

TEST_CASE("after finish, a push reader gives a cut-off rest as an error") {
    for (const char* rest : {"[1,", "{\"a\":{}", "\"abc", "tru", "-", "1e", "/* open"}) {
        PushReader reader(builtin(), {.allow_comments = true});
        reader.feed(rest);
        CHECK_FALSE(reader.next<Value>());
        reader.finish();
        CHECK_THROWS_AS(reader.feed("]"), Error);
        CHECK(reader.next<Value>()->error() ==
              builtin().try_deserialize<Value>(rest, {.allow_comments = true}).error());
        CHECK_FALSE(reader.next<Value>());
    }
}

TEST_CASE("max_bytes holds for each pushed document, and ends the reader") {
    const Config tiny{.limits = {.max_bytes = 5}};
    CHECK(documents("[1,2]          12345 [1,22] 3 ", tiny) ==
          Outcomes{"[1,2]", "12345", "too_large 1:22", "finish"});
    CHECK(documents("123456", tiny) == Outcomes{"too_large 1:1", "finish"});
}

TEST_CASE("pushed documents may differ in type, and come as bytes") {
    PushReader reader(builtin());
    const std::string_view text = "\"head\"\n [1,2]";
    reader.feed(std::as_bytes(std::span(text.substr(0, 9))));
    reader.feed(std::vector<char>(text.begin() + 9, text.end()));
    CHECK(reader.next<std::string>()->value() == "head");
    std::vector<int> numbers;
    CHECK(reader.next(type_of<std::vector<int>>(), &numbers)->has_value());
    CHECK(numbers == std::vector{1, 2});
    CHECK(reader.text() == "[1,2]");
    CHECK((reader.position().offset == 8 && reader.position().line == 2));
}

TEST_CASE("a large document may be pushed a byte at a time") {
    // If any step looked at all that is pending, this would run for many minutes.
    const std::string filler(400000, '1');
    const std::string text = "[\"" + filler + "\"" + std::string(400000, ' ') + "]0." + filler;
    CHECK(pushed<RawJson>(
              builtin(), text, [] { return 1; }, false) ==
          Outcomes{text.substr(0, 800004), "finish", text.substr(800004)});
}

TEST_CASE("generated documents read the same pushed, as an array's elements, and one by one") {
    Random random(7);
    const auto any_size = [&] { return 1 + random() % (random() % 2 == 0 ? 8 : 500); };
    for (int round = 0; round < 60; ++round) {
        std::string text;
        std::string array;
        Outcomes expected;
        for (int count = 0; count < 5; ++count) {
            const Everything all = generate(random, 1);
            const std::string one = builtin().serialize(all, {.pretty = random() % 2 == 0});
            text += one + std::string(random() % 3, '\n');
            array += (count == 0 ? "[" : ",") + one;
            expected.push_back(builtin().serialize(builtin().deserialize<Value>(one)));
        }
        const auto& json = *all_backends()[random() % all_backends().size()];
        std::istringstream stream(array + "]");
        Outcomes elements;
        for (const auto& element : read_array<Value>(json, stream)) {
            elements.push_back(outcome(element, true));
        }
        REQUIRE(elements == expected);
        expected.emplace_back("finish");
        REQUIRE(pushed<Value>(json, text, any_size, true) == expected);

        const std::string damaged = damage(text, random);
        REQUIRE(pushed<Everything>(json, damaged, any_size, true) ==
                pushed<Everything>(builtin(), damaged, [&] { return damaged.size(); }, true));
    }
}

TEST_CASE("an escape counts wherever it lies in a long element") {
    for (std::size_t lead = 0; lead < 140; ++lead) {
        for (const std::string tail : {"\"]", "\\", "\\\"]", "\\\\"}) {
            const std::vector<std::string> element{std::string(lead, 'x') + tail,
                                                   std::string(70, ']')};
            std::istringstream stream(builtin().serialize(std::array{element, element}));
            int count = 0;
            for (const auto& record : read_array<std::vector<std::string>>(builtin(), stream)) {
                count += record.value() == element ? 1 : 0;
            }
            REQUIRE(count == 2);
        }
    }
}

TEST_CASE("a record needs neither a default constructor nor assignment") {
    const std::string lines = "{\"n\":1}\n{}\n{\"n\":2}\n";
    int sum = 0;
    const auto add = [&](const Result<Immutable>& record) { sum += record ? record->n : 10; };
    std::istringstream stream(lines + lines);
    RecordReader reader(builtin(), stream, Layout::lines);
    add(*reader.next<Immutable>());
    std::ranges::for_each(Records<Immutable>(std::move(reader)), add);
    for_each_line<Immutable>(builtin(), std::istringstream(lines), {}, add);
    PushReader pushed(builtin());
    pushed.feed(lines);
    while (const auto record = pushed.next<Immutable>()) {
        add(*record);
    }
    CHECK(sum == 4 * 13);
}

TEST_CASE("whatever a converter throws spoils only its own record") {
    const auto code = GENERATE(ErrorCode::io, ErrorCode::invalid_encoding, ErrorCode::syntax);
    const std::string bad = std::to_string(static_cast<int>(code));
    const auto count_good = [](auto&& reader) {
        int good = 0;
        for (int call = 0; call < 6; ++call) {
            try {
                const auto record = reader.template next<Touchy>();
                good += record && *record ? 1 : 0;
            } catch (const std::exception&) {
                continue;
            }
        }
        return good;
    };
    for (const Serializer& json : all_backends()) {
        const std::string lines = "0\n" + bad + "\n0\n-1\n0\n";
        std::istringstream stream(lines);
        CHECK(count_good(RecordReader(*json, stream, Layout::lines)) == 3);
        std::istringstream array("[0," + bad + ",0,-1,0]");
        CHECK(count_good(RecordReader(*json, array, Layout::array)) == 3);
        PushReader reader(*json);
        reader.feed(lines);
        CHECK(count_good(reader) == 3);
    }
}

} // namespace jsonplug::test
