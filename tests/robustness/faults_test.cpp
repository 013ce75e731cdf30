// Lack of memory, and exceptions from the application's own code.
#include "core/everywhere.hpp"
#include "robustness/heap.hpp"

#include <map>
#include <set>
#include <sstream>
#include <thread>

namespace {

struct Surprise {};

/// Counts down to the call that throws.
int calls_left = -1;

void maybe_throw() {
    if (calls_left-- == 0) {
        throw Surprise{};
    }
}

struct Touchy {
    Touchy() { maybe_throw(); }
    std::string text;
};

} // namespace

template <> struct jsonplug::Converter<Touchy> {
    static std::string to_json(const Touchy& value) {
        maybe_throw();
        return value.text;
    }
    static Touchy from_json(std::string text) {
        Touchy value;
        value.text = std::move(text);
        return value;
    }
};

namespace jsonplug::test {
namespace {

struct Leaf {
    std::string text;
};
struct Mixed {
    std::vector<Touchy> list;
    std::optional<Touchy> maybe;
    std::map<int, Touchy> map;
    std::set<std::string> set;
    std::variant<Leaf, Unknown> body;
    Value any;
    std::vector<std::byte> bytes;
};
constexpr auto jsonplug_rules(For<Mixed>) {
    return rule::rules(rule::field<&Mixed::body>.tagged_by("kind"));
}

const std::string document =
    R"({"list":["longer than a small string \n","b"],"maybe":"c","map":{"1":"d"},"set":["longer than a small string"],)"
    R"("body":{"text":"longer than a small string"},"kind":"Leaf","any":{"k":[1,"longer than a small string"]},"bytes":"Zm9vZm9vZm9vZm9vZm9v"})";

struct Scalars {
    int a;
    double b;
    bool c;
    std::optional<std::uint64_t> d;
};

/// On a thread of its own, so that it starts with no scratch memory and leaves none.
template <class Work> void on_new_thread(Work work) {
    std::thread(work).join();
}

} // namespace

TEST_CASE(
    "each allocation may fail: the caller learns it, nothing leaks, and the serializer goes on") {
    const std::string expected = builtin().serialize(builtin().deserialize<Mixed>(document));
    const std::size_t failures = GENERATE(std::size_t{1}, SIZE_MAX);
    for (const Serializer& json : all_backends()) {
        json->serialize(json->deserialize<Mixed>(document));
        bool failed = true;
        std::size_t successes = 0;
        for (; failed; ++successes) {
            bool sound = true;
            const std::size_t before = heap::in_use();
            on_new_thread([&] {
                std::istringstream stream(document);
                std::string text;
                heap::fail_after(successes, failures);
                try {
                    text = json->serialize(json->deserialize<Mixed>(stream));
                    sound = json->try_deserialize<Mixed>(R"({"list":[1]})").error().code !=
                            ErrorCode::syntax;
                } catch (const std::bad_alloc&) {
                    text.clear();
                } catch (const Error& error) {
                    sound = error.code == ErrorCode::backend_failure;
                }
                failed = heap::stop_failing();
                sound = sound &&
                        (text.empty() ? failed
                                      : builtin().serialize(builtin().deserialize<Mixed>(text)) ==
                                            expected) &&
                        builtin().serialize(json->deserialize<Mixed>(document)) == expected;
            });
            const std::size_t after = heap::in_use();
            INFO(json->name() << ", allocation " << successes);
            REQUIRE(sound);
            REQUIRE(after == before);
        }
        CHECK(successes > 20);
    }
}

TEST_CASE("a backend that runs out of memory inside a list leaves nothing for the next read") {
    struct Starved final : JsonObjectSerializer {
        Outcome parse_stream(std::istream& /*input*/, EventSink& sink) const override {
            sink.begin_array() && sink.begin_array() && sink.string("longer than a small string");
            throw std::bad_alloc();
        }
    };
    using Rows = std::vector<std::vector<std::string>>;
    CHECK_THROWS_AS(Starved().deserialize<Rows>("[]"), std::bad_alloc);
    CHECK(builtin().deserialize<Rows>(R"([[],[],[],["longer than a small string"]])") ==
          Rows{{}, {}, {}, {"longer than a small string"}});
}

TEST_CASE("the first use of a type survives a lack of memory") {
    struct Fresh {
        std::vector<Leaf> leaves;
        std::map<std::string, std::optional<Scalars>> more;
    };
    std::optional<Type> type;
    for (std::size_t successes = 0; !type; ++successes) {
        heap::fail_after(successes);
        try {
            type = type_of<Fresh>();
        } catch (const std::bad_alloc&) {
            type.reset();
        }
        heap::stop_failing();
    }
    CHECK(rewrite<Fresh>(R"({"leaves":[{"text":"a"}],"more":{"x":null}})") ==
          R"({"leaves":[{"text":"a"}],"more":{"x":null}})");
}

TEST_CASE("what a constructor or a converter throws reaches the caller") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const std::string expected = json->serialize(json->deserialize<Mixed>(document));
        for (int calls = 0; calls_left < 0; ++calls) {
            bool caught = false;
            calls_left = calls;
            try {
                json->serialize(json->deserialize<Mixed>(document));
            } catch (const Surprise&) {
                caught = true;
            }
            REQUIRE(caught == (calls_left < 0));
        }
        calls_left = -1;
        CHECK(json->serialize(json->deserialize<Mixed>(document)) == expected);
    }
}

TEST_CASE("a lookup and a warm write of converters and variants allocate nothing") {
    type_of<Scalars>();
    std::size_t before = heap::allocations();
    const bool found = find_type(typeid(Scalars)) == type_of<Scalars>();
    std::size_t allocated = heap::allocations() - before;
    CHECK((found && allocated == 0));

    const auto json = load(Config{.backend = "builtin"});
    Mixed mixed = json->deserialize<Mixed>(document);
    mixed.list.clear();
    std::string out = json->serialize(mixed);
    json->serialize(mixed, out);
    before = heap::allocations();
    json->serialize(mixed, out);
    allocated = heap::allocations() - before;
    CHECK(allocated == 0);
}

TEST_CASE("the stream adapter allocates nothing") {
    class Digits final : public JsonObjectSerializer {
        Outcome parse_stream(std::istream& input, EventSink& sink) const override {
            return sink.int64(input.get() - '0') ? Outcome::done : Outcome::rejected;
        }
    };
    const Digits json;
    json.deserialize<int>("1");
    const std::size_t before = heap::allocations();
    const int digit = json.deserialize<int>("7");
    const std::size_t allocated = heap::allocations() - before;
    CHECK((digit == 7 && allocated == 0));
}

} // namespace jsonplug::test
