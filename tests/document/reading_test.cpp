// A Document against a Value, on every backend and each instruction set of `native`. The reference
// is `builtin`'s Value, which never passes through a tape.
#include "core/everywhere.hpp"
#include "core/generated.hpp"
#include "support/files.hpp"

#include <jsonplug/document.hpp>

#include <cmath>

namespace jsonplug::test {
namespace {

template <class Any> struct Holder {
    int before;
    Any any;
    int after;
};

std::vector<Serializer> load_variants(const Limits& limits = {}) {
    std::vector<Serializer> variants = load_all({.limits = limits});
    for (const char* target : {"portable", "sse"}) {
        Config config{.backend = "native", .limits = limits};
        config.plugins["native"].options["target"] = target;
        try {
            variants.push_back(load(config));
        } catch (const Error&) {
            // This build or this processor does not have it.
            continue;
        }
    }
    return variants;
}

const std::vector<Serializer>& variants() {
    static const std::vector<Serializer> all = load_variants();
    return all;
}

/// Core's text for an object shows every bit of it.
template <class T> std::string outcome(const Result<T>& result) {
    return result ? builtin().serialize(*result)
                  : summary(result.error()) + ' ' + std::to_string(result.error().offset) + ' ' +
                        result.error().message();
}

/// Whether lookups and loops find what the Value has.
bool has_children_of(View view, const Value& value) {
    if (view.kind() != value.kind() || (value.is_structured() && view.size() != value.size())) {
        return false;
    }
    std::size_t index = 0;
    if (value.is_array()) {
        return std::ranges::all_of(view.elements(), [&](View element) {
            const std::size_t own = index++;
            return element.node() == view[own].node() && has_children_of(element, value[own]);
        });
    }
    return !value.is_object() || std::ranges::all_of(view.members(), [&](View::Member member) {
        const Member& expected = value.object().begin()[index++];
        return member.key == expected.key && member.value.node() == view[expected.key].node() &&
               has_children_of(member.value, expected.value);
    });
}

void check_as_value(std::string_view text, ReadOptions options = {},
                    const std::vector<Serializer>& backends = variants()) {
    // No spare byte follows this copy, so a sanitizer sees any read past its end.
    const std::vector<char> exact(text.begin(), text.end());
    const auto value = backends.front()->try_deserialize<Value>(std::span(exact), options);
    const std::string expected = outcome(value);
    for (const Serializer& json : backends) {
        INFO(json->name() << " reading " << text.substr(0, 400));
        const auto document = json->try_deserialize<Document>(std::span(exact), options);
        REQUIRE(outcome(document) == expected);
        REQUIRE(outcome(json->try_deserialize<Value>(std::span(exact), options)) == expected);
        if (document) {
            REQUIRE(has_children_of(document->root(), *value));
            REQUIRE_FALSE(first_difference(document->root().as<Value>(), *value));
            const std::string written = json->serialize(*document);
            REQUIRE(written == json->serialize(*value));
            REQUIRE(outcome(builtin().try_deserialize<Value>(written)) == expected);
        }
    }
}

/// Also as a member, and as one of a text so long that `native` reads it where it lies.
void check_in_all_places(const std::string& text, ReadOptions options = {}) {
    check_as_value(text, options);
    const std::string held =
        R"({"before":1,)" + std::string(1024, ' ') + R"("after":2,"any":)" + text + '}';
    const std::string expected =
        outcome(variants().front()->try_deserialize<Holder<Value>>(held, options));
    for (const Serializer& json : variants()) {
        INFO(json->name() << " reading the member " << text.substr(0, 400));
        REQUIRE(outcome(json->try_deserialize<Holder<Document>>(held, options)) == expected);
        REQUIRE(outcome(json->try_deserialize<Holder<Value>>(held, options)) == expected);
    }
}

/// Texts of every shape that the tape treats apart.
class Texts {
public:
    explicit Texts(Random& random) : random_(random) {}

    std::string value(int depth) {
        switch (below(depth > 0 ? 8 : 5)) {
        case 0:
            return std::array{"null", "true", "false"}[below(3)];
        case 1:
        case 2:
            return number();
        case 3:
        case 4:
            return string();
        case 5:
            return '[' + children(depth, false) + ']';
        default:
            return '{' + children(depth, true) + '}';
        }
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    std::string digits(std::size_t most) {
        std::string text(1 + below(most), '0');
        std::ranges::generate(text, [&] { return static_cast<char>('0' + below(10)); });
        return text;
    }

    std::string number() {
        const std::string whole = below(5) == 0 ? "0" : std::to_string(1 + below(9));
        return (below(3) == 0 ? "-" : "") + whole +
               (whole != "0" && below(2) == 0 ? digits(below(4) == 0 ? 24 : 6) : "") +
               (below(2) == 0 ? '.' + digits(below(4) == 0 ? 24 : 6) : "") +
               (below(6) == 0 ? std::array{"e", "E-", "e+"}[below(3)] + digits(2) : "");
    }

    std::string string() {
        constexpr std::array special{"é",     "日本",      "😀",        R"(\n)",
                                     R"(\")", R"(\u0000)", R"(\u00e9)", R"(\ud83d\ude00)",
                                     R"(\/)"};
        std::string text = "\"";
        for (std::size_t parts = below(4); parts > 0; --parts) {
            text += below(3) == 0 ? special[below(special.size())] : digits(below(3) == 0 ? 70 : 9);
        }
        return text + '"';
    }

    std::string children(int depth, bool has_keys) {
        const bool is_large = below(8) == 0;
        const std::size_t key_count = std::size_t{1} << below(14);
        std::string text;
        for (std::size_t left = is_large ? 50 + below(40) : below(5); left > 0; --left) {
            text += below(8) == 0 ? std::string(below(40), ' ') : "";
            if (has_keys) {
                text += below(8) == 0 ? string() : '"' + std::to_string(below(key_count)) + '"';
                text += below(4) == 0 ? " : " : ":";
            }
            text += value(is_large ? 0 : depth - 1) + (left > 1 ? "," : "");
        }
        return text;
    }

    Random& random_;
};

std::string object_with_keys(std::size_t count, std::string_view further = {}) {
    std::string text = "{";
    for (std::size_t i = 0; i < count; ++i) {
        text += (i > 0 ? ",\"" : "\"") + std::to_string(i) + "\":" + std::to_string(i);
    }
    return text + std::string(further) + '}';
}

} // namespace

TEST_CASE("generated and damaged texts read as they do into a Value") {
    Random random(13);
    for (int round = 0; round < 150; ++round) {
        const std::string text = Texts(random).value(3);
        check_in_all_places(text, {.refuse_repeated_keys = round % 3 == 0});
        check_in_all_places(damage(text, random));
    }
}

TEST_CASE("numbers at the limits read as they do into a Value") {
    check_in_all_places(GENERATE(
        as<std::string>(), "-0", "-0.0", "0.0", "0e0", "-0e-0", "999999999999999999",
        "9223372036854775807", "9223372036854775808", "-9223372036854775808",
        "-9223372036854775809", "18446744073709551615", "18446744073709551616",
        std::string(400, '9'), std::string(400, '9') + ".0", "9007199254740993.0", "1e308", "1e309",
        "-1e309", "1e-400", "4.9e-324", "0.00000000000000000000001", "-", "00", "01", "-01", "01.5",
        "1.", ".5", "1e", "1e+", "+1", "0000000000000000000001", "12345678901234567890.", "1x"));
}

TEST_CASE("strings of every length around a block are kept whole") {
    for (std::size_t size = 0; size < 70; ++size) {
        const std::string run(size, 'x');
        std::string text = "{";
        for (const char* end : {"", "é", "\\t"}) {
            text.append("\"" + run + end + "\":\"" + end + run + "\",");
        }
        check_in_all_places(text + "\"?\":\"" + run + "\"}");
        check_in_all_places("[\"" + run + "\xC3\"]");
    }
}

TEST_CASE("a key is read rightly whatever size the keys before it had") {
    for (std::size_t size = 0; size < 36; ++size) {
        const std::string run(size, 'x');
        // Each of these has a quote, or something to stop at, where the first key ends.
        for (const std::string& key : {run, run + "\\\"", run + "é", run + '\n', run + 'y',
                                       '"' + run, "\\" + run, "\xC3" + run}) {
            check_as_value("[{\"" + run + "\":1},{\"" + key + "\":2},{\"" + run + "\":3}]");
        }
        check_as_value("[{\"" + run + "\":1},{\"" + run);
    }
}

TEST_CASE("a tape is written with the same text as its events") {
    std::string text =
        R"({"a":[0,-9223372036854775808,18446744073709551615,18446744073709551616,-0.0,1e2,)"
        R"(0.1,5e-324,true,false,null,[],{},[[{"":{}}]]],"\u001f/é\"":"\u0000\u007f\\",)";
    text += '"' + std::string(300, 'k') + "\":" + object_with_keys(100) + '}';
    for (const Serializer& json : variants()) {
        INFO(json->name());
        const auto document = json->deserialize<Document>(text);
        // The plugins of the libraries write all of a type that has a RawJson by events.
        CHECK(json->serialize(std::pair(document, RawJson{"0"})) ==
              '[' + json->serialize(document) + ",0]");
    }
}

constexpr ReadOptions last_wins{.allow_repeated_keys = true};

TEST_CASE("an allowed repeat keeps its first place and takes its last value") {
    CHECK(rewrite<Document>(R"({"a":[1,2,3],"b":{"a":1,"\u0061":2},"a":{},"c":1,"a":"z"})",
                            {last_wins}) == R"({"a":"z","b":{"a":2},"c":1})");
    const std::size_t count = GENERATE(1U, 16U, 17U, 62U, 63U, 64U, 65U, 66U, 300U);
    for (const std::size_t repeated : {std::size_t{0}, count - 1}) {
        const std::string member = ",\"" + std::to_string(repeated) + "\":";
        for (const std::string& further :
             {member + R"([{"x":1,"x":2}],"last":0)", member + object_with_keys(count),
              member + '?', member + std::to_string(repeated),
              ",\"new\":" + object_with_keys(count) + member + '1', std::string()}) {
            check_in_all_places(object_with_keys(count, further));
            check_in_all_places(object_with_keys(count, further), last_wins);
            check_in_all_places(object_with_keys(count, further), {.refuse_repeated_keys = true});
        }
    }
}

TEST_CASE("repeated keys at every level of a deep value are resolved") {
    std::string repeated;
    std::string distinct;
    for (int level = 0; level < 500; ++level) {
        repeated += R"({"a":0,"b":1,"a":)";
        distinct += R"({"a":)";
    }
    repeated += object_with_keys(100) + std::string(500, '}');
    distinct += object_with_keys(100);
    for (int level = 0; level < 500; ++level) {
        distinct += R"(,"b":1})";
    }
    CHECK(rewrite<Document>(repeated, {last_wins}) == distinct);
    check_as_value(repeated, last_wins);
}

TEST_CASE("keys that differ only in their middle are told apart") {
    std::string text = "{";
    for (char middle = 'a'; middle <= 'z'; ++middle) {
        text += std::string("\"the same start ") + middle + " the same end\":1,";
    }
    check_in_all_places(text + "\"\":0}", {.refuse_repeated_keys = true});
}

TEST_CASE("find_errors lists the same errors in a Document as in a Value") {
    const std::string text = R"({"before":"x","any":[1e999,{"a":1e999,"a":[1e999],"b":2,"b":3},)" +
                             object_with_keys(70, R"(,"0":1,"z":1e999)") + R"(],"after":"y"})";
    const ReadOptions options{.refuse_repeated_keys = true};
    const auto expected = builtin().find_errors<Holder<Value>>(text, options);
    CHECK(expected.size() == 8);
    CHECK(builtin().find_errors<Holder<Document>>(text, options) == expected);
    CHECK(builtin().find_errors<std::vector<Document>>("[1e999,[2],1e999]").size() == 2);
}

TEST_CASE("the depth limit holds on reading and on writing") {
    const auto shallow = load_variants({.max_depth = 3});
    for (const char* text : {"[[[]]]", "[[[1]]]", "[[[[]]]]", R"({"a":{"b":[{}]}})"}) {
        check_as_value(text, {}, shallow);
    }
    const auto value = builtin().deserialize<Value>(R"([1,{"a":[2,[]]}])");
    const std::string expected = outcome(shallow.front()->try_serialize(value));
    CHECK_THAT(expected, contains("too_deep /1/a/1"));
    for (const Serializer& json : shallow) {
        CHECK(outcome(json->try_serialize(value.as<Document>())) == expected);
        CHECK(outcome(json->try_serialize(value)) == expected);
    }
    check_as_value(std::string(1024, '[') + std::string(1024, ']'), {},
                   load_variants({.max_depth = 1024}));
}

TEST_CASE("a Value that is no JSON is refused by every writer") {
    const Value bad = GENERATE(Value(std::nan("")), Value("\xFF"), Value(BigInteger{"1,2"}),
                               Value(std::string(40, 'x') + "\xC3"), Value(Object{{"\x80", 1}}));
    CHECK_THAT(write_refusal(Value(Array{1, bad})), contains(" /1"));
}

TEST_CASE("a Value that is read into again holds only the new text") {
    Random random(14);
    for (const Serializer& json : variants()) {
        Value value;
        for (int round = 0; round < 30; ++round) {
            const std::string old = Texts(random).value(2);
            for (const std::string& text :
                 {R"({"a":[)" + old + R"(,1,2],"b":"text"})", R"({"a":[)" + old + R"(,0.5],"b":1})",
                  R"({"b":)" + old + R"(,"b":2})", old}) {
                json->deserialize_into(text, value, last_wins);
                REQUIRE_FALSE(
                    first_difference(value, builtin().deserialize<Value>(text, last_wins)));
            }
        }
    }
}

TEST_CASE("dynamic data stays on the fast path of native and simdjson") {
    const std::string any = R"({"a":[1,2.5,"é\n",null],"b":)" + object_with_keys(100) + '}';
    const std::string held = R"({"before":1,"any":)" + any + R"(,"after":2})";
    for (const Serializer& json : load_all()) {
        if (json->name() == "native" || json->name() == "simdjson") {
            INFO(json->name());
            json->serialize(json->deserialize<Document>(any));
            json->serialize(json->deserialize<Value>(any));
            json->serialize(json->deserialize<Holder<Document>>(held));
            json->serialize(json->deserialize<Holder<Value>>(held));
            CHECK(json->stats().bytes_taken_over == 0);
        }
    }
}

TEST_CASE("public documents read as they do into a Value") {
    const auto folder = test_data(GENERATE("json-test-suite", "corpus"));
    if (!folder) {
        return;
    }
    std::size_t files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
        INFO(entry.path());
        check_as_value(file_content(entry.path()));
        ++files;
    }
    CHECK(files >= 5);
}

} // namespace jsonplug::test
