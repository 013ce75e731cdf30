#include "measurement/allocations.hpp"
#include "native/differential.hpp"
#include "support/catch.hpp"

using namespace jsonplug;
using namespace jsonplug::test;

namespace {

struct Line {
    std::string text;
    std::vector<double> weights;
};

struct Order {
    std::int64_t id;
    std::string note;
    std::vector<Line> lines;
};

} // namespace

TEST_CASE("a warm read or write of the same shape allocates nothing") {
    const Differential differential(GENERATE(from_range(native_targets())));
    const JsonObjectSerializer& json = differential.tested();
    const std::size_t lines = GENERATE(2U, 500U);
    const Order original{7, "an \"escaped\" note that is not short",
                         std::vector(lines, Line{std::string(40, 'x'), {0.5, 1e300}})};
    std::string text;
    Order order{};
    const auto write = [&] { json.serialize(original, text); };
    const auto read = [&] { json.deserialize_into(text, order); };
    CHECK(bench::count_allocations(write).count > 0);
    CHECK(bench::count_allocations(read).count > 0);

    CHECK(bench::count_allocations(write).count == 0);
    CHECK(bench::count_allocations(read).count == 0);
    CHECK(json.serialize(order) == text);
}

TEST_CASE("a fresh list of structs that fills its document allocates once") {
    const Differential differential(native_targets().back());
    const std::string text = differential.tested().serialize(std::vector<Line>(20000));
    const auto read = [&] { differential.tested().deserialize<std::vector<Line>>(text); };
    read();
    CHECK(bench::count_allocations(read).count == 1);
}

TEST_CASE("a fresh list allocates once") {
    const Differential differential(native_targets().back());
    const std::string text = differential.tested().serialize(std::vector(1000, 1.5));
    const auto read = [&] { differential.tested().deserialize<std::vector<double>>(text); };
    read();
    CHECK(bench::count_allocations(read).count == 1);
}
