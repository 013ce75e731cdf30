#include "core/everywhere.hpp"
#include "core/generated.hpp"
#include "support/files.hpp"

namespace jsonplug::test {

TEST_CASE("generated values survive every writer and every reader") {
    Random random(1);
    for (int round = 0; round < 150; ++round) {
        const Everything all = generate(random);
        const auto copy = builtin().deserialize<Everything>(write(all));
        REQUIRE(std::tie(copy.id, copy.real, copy.text, copy.quoted, copy.nick, copy.tags,
                         copy.when, copy.bytes, copy.either, copy.any, copy.rest) ==
                std::tie(all.id, all.real, all.text, all.quoted, all.nick, all.tags, all.when,
                         all.bytes, all.either, all.any, all.rest));
        REQUIRE(std::ranges::equal(copy.points, all.points, {}, &Point::x, &Point::x));
    }
}

TEST_CASE("damaged documents give the same value or error on every backend") {
    Random random(2);
    int accepted = 0;
    constexpr int rounds = 1500;
    for (int round = 0; round < rounds; ++round) {
        const std::string text =
            damage(builtin().serialize(generate(random, 1), {.pretty = round % 4 == 0}), random);
        accepted += read_everywhere(type_of<Everything>(), text, {.may_decline = true}) ? 1 : 0;
        (void)read_everywhere(round % 2 == 0 ? type_of<Value>() : type_of<Ping>(), text,
                              {.may_decline = true});
    }
    CHECK(accepted > rounds / 20);
    CHECK(accepted < rounds / 2);
}

TEST_CASE("reading into a used object gives the value of a fresh read") {
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        Random random(3);
        Everything target;
        for (int round = 0; round < 200; ++round) {
            const std::string text =
                round % 7 == 0 ? R"({"id":1})" : builtin().serialize(generate(random));
            (void)json->try_deserialize_into(damage(builtin().serialize(generate(random)), random),
                                             target);
            json->deserialize_into(text, target);
            REQUIRE(builtin().serialize(target) ==
                    builtin().serialize(json->deserialize<Everything>(text)));
        }
    }
}

TEST_CASE("an independent validator agrees with the exported schema") {
    Value cases;
    const auto add = [&](const std::string& text) {
        cases.push_back(Array{builtin().deserialize<Value>(text),
                              builtin().try_deserialize<Everything>(text).has_value()});
    };
    Random random(4);
    for (int round = 0; round < 30; ++round) {
        add(builtin().serialize(generate(random)));
    }
    add(R"({"ID":1,"quoted":5,"points":[[1]]})");
    add("{}");
    for (const std::string member :
         {R"("small":256)", R"("role":"owner")", R"("quoted":"x")", R"("points":[[]])",
          R"("points":[[1,2,3]])", R"("pair":[1])", R"("shapes":[{"kind":"disc","len":1}])",
          R"("shapes":[{"kind":"stock","bins":{"x":1}}])", R"("open":{"kind":"bar"})",
          R"("open":{})", R"("envelope":{"kind":"bar","body":{}})", R"("envelope":{"body":1})",
          R"("either":null)", R"("next":{"id":0.5})", R"("lists":{"a":[true]})"}) {
        add(R"({"id":1,)" + member + "}");
        REQUIRE(cases.array().back()[1] == false);
    }
    const auto run = run_command(
        JSONPLUG_PYTHON " " + shell_word(JSONPLUG_SOURCE_DIR "/tests/core/check_schema.py"),
        builtin().serialize(Object{{"schema", schema_of<Everything>()}, {"cases", cases}}));
    INFO(run.err);
    CHECK(run.out == std::to_string(cases.size()) + " agree\n");
}

} // namespace jsonplug::test
