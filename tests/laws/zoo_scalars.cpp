#include "laws/zoo.hpp"

namespace jsonplug::test {
namespace {

enum class Colour : std::uint8_t { red, dark_green };
using Time = std::chrono::sys_time<std::chrono::milliseconds>;

Time any_time(Random& random) {
    return Time(std::chrono::milliseconds(below(random, 1'000'000'000) * std::int64_t{997}));
}

[[maybe_unused]] const bool admitted =
    admit<std::int64_t>("an integer",
                        [](Random& random) {
                            return one_of<std::int64_t>(
                                random, {0, -7, INT64_MIN, (std::int64_t{1} << 53U) + 1});
                        }) &&
    admit<double>("a double", any_double) && admit<std::string>("a string", any_text) &&
    admit<Decimal>("a Decimal", [](Random& random) { return Decimal{any_number(random)}; }) &&
    admit<Colour>(
        "an enum",
        [](Random& random) { return one_of(random, {Colour::red, Colour::dark_green}); }) &&
    admit<Time>("a time", any_time) &&
    admit<Value>("a Value", [](Random& random) { return Value::parse(any_json(random)); });

} // namespace

std::vector<Animal>& zoo() {
    static std::vector<Animal> animals;
    return animals;
}

} // namespace jsonplug::test
