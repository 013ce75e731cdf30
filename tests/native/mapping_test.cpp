// The mapping rules on the direct path, for both plugins that have one.
#include "native/differential.hpp"
#include "native/types.hpp"
#include "support/catch.hpp"

#include <pthread.h>

#include <functional>

using namespace jsonplug;
using namespace jsonplug::test;

namespace {

struct Tree {
    std::vector<Tree> children;
};

struct Wide {
    int a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9;
    int c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, d0, d1, d2, d3, d4, d5, d6, d7, d8, d9;
    int e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9;
    int g0, g1, g2, g3, g4, g5;
};

std::string repeated(std::string_view text, std::size_t count) {
    std::string result;
    for (; count != 0; --count) {
        result += text;
    }
    return result;
}

void run_on_stack(std::size_t size, std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_t thread;
    const auto start = [](void* context) -> void* {
        (*static_cast<std::function<void()>*>(context))();
        return nullptr;
    };
    REQUIRE(pthread_attr_init(&attributes) == 0);
    REQUIRE(pthread_attr_setstacksize(&attributes, size) == 0);
    REQUIRE(pthread_create(&thread, &attributes, start, &work) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

} // namespace

TEST_CASE("missing, repeated and unknown keys follow the reference under every option") {
    const std::string backend = GENERATE(from_range(direct_backends()));
    const Differential differential(backend);
    for (const char* text : {
             R"({})",
             R"({"o":{"y":"a","y":"b"}})",
             R"({"o":{"x":1,"y":"a"},"o":{"x":2}})",
             R"({"w":[["a","b"],["c"]],"w":[["d"]],"e":["a"],"e":["b"]})",
             R"({"l":1,"L":2})",
             R"({"#":1,"#":2})",
             R"({"m":{"a":{"x":1,"y":"a"},"a":{"x":2}}})",
             R"({"\u0073":"escaped key","s\u0000":1,"":2})",
             R"({"x":{"x":1,"other":2}})",
             R"({"r":[]})",
             R"({"r":[1,"a",2]})",
             R"({"a":[1]})",
             R"({"a":[1,2,3]})",
             R"({"c":[{"x":1,"k":"p"},{"k":"\u006c","t":""}]})",
             R"({"c":[{"k":"p","x":1,"k":"p"}]})",
             R"({"c":[{"k":"other"}]})",
             R"({"c":[{"x":1}]})",
             R"({"g":"!"})",
             R"({"p":{"x":1,"y":"a"},"a":1,"p":{"x":2},"a":2,"k":"p","p":{"x":3}})",
             R"({"p":1,"k":"i","k":"i"})",
             R"({"p":1,"k":"p"})",
             R"({"p":1,"k":2})",
             R"({"p":1})",
             R"({"k":"i"})",
             R"({"p":[ 1 ],"k":"\u003f","p":{ }})",
             R"({"k":"v","p":[{"w":{"p":2,"a":3,"t2":"e","k":"i"}},{"e":{"k":"?","p":0}}]})",
         }) {
        CAPTURE(backend, text);
        CHECK(differential.check_all(text) == "");
        CHECK(differential.check_all(text, {.refuse_unknown_keys = true}) == "");
        CHECK(differential.check_all(text, {.refuse_repeated_keys = true}) == "");
        CHECK(differential.check_all(text, {.allow_repeated_keys = true}) == "");
    }
}

TEST_CASE("each field of a record with more than 64 is required") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    const std::string text = differential.reference().serialize(Wide{});
    CHECK(differential.check_reading<Wide>(text) == "");
    for (const char* key : {"a0", "g3", "g4", "g5"}) {
        const std::string lacking = std::string(text).replace(text.find(key), 2, "b1");
        CHECK_THROWS_WITH(differential.tested().deserialize<Wide>(lacking), contains(key));
    }
}

TEST_CASE("lists may outgrow the arena, and grow or shrink in place") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    const std::string strings = '[' + repeated(R"("longer than a string's own room",)", 20000);
    using Strings = std::vector<std::string>;
    for (const std::size_t old_size : {0U, 3U, 30000U}) {
        CHECK(differential.check_reading(strings + R"(""])", Strings(old_size, "old")).empty());
    }
    CHECK(differential.check_reading<Strings>(strings + "1]").empty());
    CHECK(differential.check_reading<std::vector<double>>('[' + repeated("1,", 99999) + "2]")
              .empty());
    using Huge = std::array<double, 40000>;
    const std::string huge = '[' + repeated("1,", 39999) + "2]";
    CHECK(differential.check_reading<std::vector<Huge>>('[' + huge + ',' + huge + ']').empty());
    CHECK(differential.check_reading<std::set<Huge>>('[' + huge + ',' + huge + ']').empty());
}

TEST_CASE("a value with an unknown tag stays on the fast path") {
    const Differential differential(native_targets().back());
    const JsonObjectSerializer& json = differential.tested();
    const auto mixed =
        json.deserialize<Mixed>(R"({"s":"a","y": [1, 2] ,"c":[{"k":"p","x":1},{"k":"q"}]})");
    CHECK(json.stats().bytes_taken_over == 0);
    CHECK(json.stats().declined == 0);
    CHECK(json.serialize(mixed) == differential.reference().serialize(mixed));
}

TEST_CASE("a sibling tag and kept keys leave their record on the fast path") {
    const Differential differential(GENERATE(from_range(native_targets())));
    const JsonObjectSerializer& json = differential.tested();
    const auto known = json.deserialize<Envelope>(R"({"p":{"x":1},"a":2,"s":"t","k":"p"})");
    CHECK(json.serialize(known) == R"({"k":"p","p":{"x":1},"s":"t","a":2})");
    CHECK(json.stats().bytes_taken_over == 0);

    const auto unknown = json.deserialize<Envelope>(R"({"s":"t","p":[ 1 ],"k":"new"})");
    CHECK(std::get<Unknown>(unknown.p) == Unknown{"new", {"[ 1 ]"}});
    CHECK(json.stats().bytes_taken_over == 0);
    CHECK(differential.check_writing(Envelope{Unknown{"p", {"1"}}, {}, {}}) == "");
    CHECK(differential.check_writing(Envelope{1, {}, {{"s", 1}}}) == "");
}

TEST_CASE("depth counts empty, skipped and raw values, on reading and writing") {
    const std::string backend = GENERATE(from_range(direct_backends()));
    for (std::uint32_t depth = 1; depth <= 5; ++depth) {
        const Differential differential(backend, {.max_depth = depth});
        for (const char* text :
             {R"({"w":[[]]})", R"({"skipped":[{"a":[]}]})", R"({"y":[{"m":{}}]})", R"({"#":[[]]})",
              R"({"c":[{"z":[[]],"k":"p","x":1}]})", R"({"y":[{"a":[1,2],"r":[1]}]})"}) {
            CAPTURE(backend, depth, text);
            CHECK(differential.check_all(text) == "");
        }
        CHECK(differential.check_writing(Tree{{Tree{}}}) == "");
    }
}

TEST_CASE("the default depth fits a stack of 512 KiB") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    const JsonObjectSerializer& json = differential.tested();
    const std::string nested = repeated(R"({"children":[)", 256) + repeated("]}", 256);
    const std::string skipping =
        R"({"children":[],"skipped":)" + repeated("[", 511) + repeated("]", 511) + '}';
    Tree tree;
    std::string written;
    bool is_read = false;
    run_on_stack(std::size_t{512} * 1024, [&] {
        is_read = json.try_deserialize_into(skipping, tree) &&
                  json.try_deserialize_into(nested, tree) && json.try_serialize(tree, written);
    });
    CHECK(is_read);
    CHECK(written == nested);
    CHECK(json.stats().bytes_taken_over == 0);
}

TEST_CASE("simdjson reads by plan all that does not need the input's own text") {
    if (direct_backends().back() != "simdjson") {
        WARN("SKIPPED: the simdjson plugin is not built");
        return;
    }
    const Differential differential("simdjson");
    const JsonObjectSerializer& json = differential.tested();
    CHECK(json.deserialize<Everything>(R"({"c":[{"x":1,"k":"p"}],"f":0.1})").f == 0.1F);
    CHECK(json.stats().bytes_taken_over == 0);
    CHECK(json.deserialize<Mixed>(R"({"l":"12"})").l == 12);
    CHECK(json.stats().bytes_taken_over == 10);
    CHECK(json.deserialize<float>("7.038531e-26") == 7.038531e-26F);
    CHECK(json.stats().bytes_taken_over == 22);
}
