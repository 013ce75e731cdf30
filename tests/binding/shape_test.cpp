// Variants by shape, held against what reading each alternative by itself gives.
#include "core/everywhere.hpp"

#include <list>
#include <random>
#include <set>

namespace jsonplug::test {
namespace {

using namespace jsonplug::rule;
using Random = std::mt19937_64;

enum class Colour { red, green };

struct Spot {
    int a;
    std::optional<double> b;
};
struct Marked {
    std::uint8_t a;
    Colour c;
};
constexpr auto jsonplug_rules(For<Marked> /*type*/) {
    return rules(constant_key("b", 1), field<&Marked::a>.min(1).alias("d"));
}
struct Strict {
    std::vector<int> a;
    std::string c = "none";
};
constexpr auto jsonplug_rules(For<Strict> /*type*/) {
    return rules(refuse_unknown_keys, field<&Strict::a>.max_size(2),
                 field<&Strict::c>.defaulted().null_as_default().min_size(3));
}
struct Nested {
    Spot d;
    std::optional<std::array<bool, 1>> a;
};
using Tagged = std::variant<Spot, Nested>;
constexpr auto jsonplug_rules(For<Tagged> /*type*/) {
    return rules(tag("c"), alternative<Spot>("red"), alternative<Nested>("x"));
}

using Any = std::variant<Marked, Strict, Tagged, Nested, Spot, std::map<int, Colour>, Colour,
                         std::pair<int, std::string>, std::vector<float>, std::int8_t>;

Value random_value(Random& random, int depth) {
    const std::array<Value, 11> scalars{nullptr, true, 0,     1,   1.0,    2.5,
                                        300,     1e50, "red", "x", "green"};
    const std::array keys{"a", "b", "c", "d", "1", "e"};
    const auto kind = depth == 0 ? 0 : random() % (depth == 2 ? 8 : 4);
    if (kind == 0 || (kind == 1 && depth < 2)) {
        return scalars.at(random() % scalars.size());
    }
    Value value = kind == 2 ? Value(Array()) : Value(Object());
    for (auto left = random() % 4; left > 0; --left) {
        Value child = random_value(random, depth - 1);
        if (value.is_array()) {
            value.push_back(std::move(child));
        } else {
            value[keys.at(random() % keys.size())] = std::move(child);
        }
    }
    return value;
}

/// How an alternative fares by itself: its error, or else the number of keys that it skips.
struct Alone {
    std::optional<Error> error;
    std::size_t skipped = 0;
};

template <class Alternative> Alone read_alone(const std::string& text) {
    const auto result = builtin().try_deserialize<Alternative>(text);
    if (!result) {
        return {result.error()};
    }
    return {std::nullopt,
            builtin().find_errors<Alternative>(text, {.refuse_unknown_keys = true}).size()};
}

template <class... Alternatives>
std::vector<Alone> read_each(const std::string& text,
                             const std::variant<Alternatives...>* /*type*/) {
    return {read_alone<Alternatives>(text)...};
}

struct Branch;
struct Leaf {
    int leaf;
};
struct Twin;
using Tree = std::variant<Leaf, std::unique_ptr<Twin>, std::vector<Branch>>;
struct Twin {
    std::variant<std::vector<Twin>, std::map<std::string, Twin>, std::list<Twin>, Leaf> next;
};
struct Branch {
    Tree next;
};

} // namespace

TEST_CASE("the alternative that skips the fewest keys wins, or the furthest one's error is told") {
    Random random(23);
    std::set<std::size_t> winners;
    for (int round = 0; round < 4000; ++round) {
        const Value value = random_value(random, 2);
        const std::string text = builtin().serialize(value);
        INFO(text);
        const std::vector<Alone> each = read_each(text, static_cast<Any*>(nullptr));
        const auto best = std::ranges::min_element(each, {}, [](const Alone& alone) {
            return alone.error ? SIZE_MAX - alone.error->offset : alone.skipped;
        });
        const auto result = read_everywhere(type_of<Any>(), text, {});
        REQUIRE(result.has_value() == !best->error);
        if (result) {
            const std::size_t index = static_cast<const Any*>(result->get())->index();
            REQUIRE(index == static_cast<std::size_t>(best - each.begin()));
            REQUIRE(value.as<Any>().index() == index);
            winners.insert(index);
        } else {
            REQUIRE(summary(result.error()) == summary(*best->error));
            REQUIRE(result.error().reason.starts_with(best->error->reason));
            REQUIRE(thrown_by([&] { value.as<Any>(); }).reason == result.error().reason);
        }
    }
    CHECK(winners.size() >= 8);
}

TEST_CASE("where no alternative fits, the error names them all") {
    using Figure = std::variant<Spot, Nested, std::vector<int>>;
    CHECK(read_error<Figure>(R"({"d":{"a":true}})").message() ==
          "line 1, column 16: missing field \"a\"; that is as Spot, and it does not fit as Nested "
          "or an array either");
}

TEST_CASE("150 levels of variants by shape are each fitted once") {
    for (const char* end : {R"({"leaf":1})", R"({"leaf":"1"})"}) {
        std::string text = std::string(R"({"next":)") + end + "}";
        for (int level = 0; level < 150; ++level) {
            text = R"({"next":[)" + text + "]}";
        }
        // Two alternatives take each array, so without a memory this would never end.
        const auto result = read_everywhere(type_of<Twin>(), text, {});
        CHECK(result.has_value() == (end[8] == '1'));
        CHECK(read_everywhere(type_of<Branch>(), text, {}).has_value() == result.has_value());
    }
}

} // namespace jsonplug::test
