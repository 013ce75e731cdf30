// Compact JSON writes nested structs as one list of steps, and sorted keys by a twin of the plan.
#include "core/everywhere.hpp"

#include <cmath>

namespace jsonplug::test {
namespace steps {

struct Empty {};

struct Leaf {
    double weight = 1;
    std::optional<int> rank;
};

struct LongNames {
    struct Second {
        struct Third {
            Leaf a_third_name_of_many_letters;
        } a_second_name_of_many_letters;
    } a_first_name_of_many_letters;
    std::optional<bool> flag;
};

struct StartsOptional {
    std::optional<int> maybe;
    int sure = 2;
};

struct StepTree {
    Leaf zebra;
    std::optional<std::string> note;
    Empty empty;
    StartsOptional other;
    std::vector<Leaf> leaves;
    std::variant<Leaf, StartsOptional> choice;
};

constexpr auto jsonplug_rules(For<decltype(StepTree::choice)>) {
    return rule::rules(rule::tag("type"));
}

} // namespace steps

using namespace steps;

TEST_CASE("nested structs keep their commas and braces, whatever is left out") {
    CHECK(write(StepTree{}) ==
          R"({"zebra":{"weight":1.0},"empty":{},"other":{"sure":2},"leaves":[],)"
          R"("choice":{"type":"Leaf","weight":1.0}})");
    CHECK(write(std::vector<Leaf>{{1, 2}, {3, {}}, {5, 6}}) ==
          R"([{"weight":1.0,"rank":2},{"weight":3.0},{"weight":5.0,"rank":6}])");
    CHECK(write(std::vector<Empty>(2)) == "[{},{}]");
    const std::string one = R"({"a_first_name_of_many_letters":{"a_second_name_of_many_letters":)"
                            R"({"a_third_name_of_many_letters":{"weight":1.0}}}})";
    CHECK(write(std::vector<LongNames>(2)) == '[' + one + ',' + one + ']');
}

TEST_CASE("a fault inside nested structs has its whole path") {
    std::vector<StepTree> trees(3);
    trees[2].leaves.resize(2);
    trees[2].leaves[1].weight = NAN;
    const auto shallow = load_all({.limits = {.max_depth = 2}});
    for (const Serializer& json : all_backends()) {
        CHECK(summary(json->try_serialize(trees).error()) == "not_finite /2/leaves/1/weight");
        trees[0].zebra.weight = NAN;
        CHECK(summary(json->try_serialize(trees[0]).error()) == "not_finite /zebra/weight");
        trees[0].zebra.weight = 1;
    }
    for (const Serializer& json : shallow) {
        CHECK(summary(json->try_serialize(trees).error()) == "too_deep /0/zebra");
    }
}

TEST_CASE("the keys of structs are sorted as those of a Value are") {
    StepTree tree;
    tree.note = "x";
    tree.leaves = {{1, 2}, {3, {}}};
    tree.choice = StartsOptional{4, 5};
    for (const Serializer& json : all_backends()) {
        for (const bool pretty : {false, true}) {
            const WriteOptions options{.pretty = pretty, .sort_keys = true};
            CHECK(json->serialize(tree, options) == json->serialize(Value::from(tree), options));
        }
    }
}

} // namespace jsonplug::test
