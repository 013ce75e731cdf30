// Errors, guesses and large documents take no more memory than their data.
#include "core/everywhere.hpp"
#include "robustness/heap.hpp"

#include <jsonplug/formats.hpp>

namespace jsonplug::test {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

struct Few {
    std::vector<int> n;
};
constexpr auto jsonplug_rules(For<Few>) {
    return rule::rules(rule::field<&Few::n>.max_size(3));
}

struct Left {
    std::optional<int> x;
};
struct Right {
    std::optional<int> y;
    std::optional<int> z;
};
struct Step {
    std::string name;
    std::optional<std::variant<Left, Right>> turn;
};
struct Route {
    std::vector<Step> steps;
};
struct Turns {
    std::vector<std::variant<Left, Right>> all;
};
struct Picture {
    std::vector<std::byte> bytes;
};

std::string repeated(std::string_view part, std::size_t count) {
    std::string text;
    while (count-- > 0) {
        text += part;
    }
    return text;
}

std::size_t peak_of(const auto& work) {
    const std::size_t before = heap::in_use();
    heap::reset_peak();
    work();
    return heap::peak() - before;
}

} // namespace

TEST_CASE("a binary document is not decoded past its error") {
    const auto cbor = load_format("cbor", {});
    const std::string bytes = "\xA1\x61n\x9F" + std::string(4 * mebibyte, '\x01') + "\xFF";
    CHECK(peak_of([&] {
              CHECK(cbor->try_deserialize<Few>(bytes).error().code == ErrorCode::wrong_length);
          }) < mebibyte);
}

TEST_CASE("choosing a variant keeps no verdict for each small value inside it") {
    const std::string text = R"({"all":[)" + repeated("{},", 100'000) + "{}]}";
    CHECK(peak_of([&] { builtin().deserialize<std::variant<Turns, Few>>(text); }) <
          400'000 * sizeof(std::variant<Left, Right>));
}

TEST_CASE("a wrong guess of an alternative leaves no spare capacity in its lists") {
    const std::string route = R"({"steps":[)" + repeated(R"({"name":""},)", 20) +
                              R"({"name":"","turn":{"x":1,"y":2,"z":3}}]})";
    for (const auto& each : read<std::vector<std::variant<Route, Left>>>(
             "[" + repeated(route + ",", 300) + route + "]")) {
        REQUIRE(std::get<Route>(each).steps.capacity() <= 42);
    }
}

TEST_CASE("the memory of a large write is given back") {
    const auto format = load_format(GENERATE("json", "cbor", "bson"), {});
    const Picture picture{std::vector<std::byte>(20 * mebibyte)};
    const std::size_t before = heap::in_use();
    CHECK(format->serialize(picture).size() > picture.bytes.size());
    CHECK(heap::in_use() < before + 2 * mebibyte);
}

} // namespace jsonplug::test
