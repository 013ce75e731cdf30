// Built without unwind tables too, so it ends at once if anything is thrown through its code.
#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

#include <bitset>
#include <cstdio>
#include <map>

namespace {

using namespace jsonplug;
using namespace jsonplug::rule;

struct Even {
    static Result<int> to_json(int number) {
        return number % 2 == 0 ? Result<int>(number) : Error(ErrorCode::invalid_value, "odd");
    }
    static Result<int> from_json(int number) { return to_json(number); }
};

enum class Gear { low = 1 };
constexpr auto jsonplug_rules(For<Gear>) {
    return rules(as_number, names_between(0, 2));
}

/// No document below has a 0 for one of the functions that count here.
int made_up_numbers = 0;

std::uint8_t noted(std::uint8_t number) {
    made_up_numbers += number == 0 ? 1 : 0;
    return number;
}

class Port {
public:
    Port(std::string name, const std::uint8_t& number)
        : name_(std::move(name)), number_(noted(number)) {}
    const std::string& name() const { return name_; }
    int number() const { return number_; }
    double hops() const { return hops_; }
    void set_hops(std::uint8_t hops) { hops_ = noted(hops); }

private:
    std::string name_;
    int number_;
    int hops_ = 1;
};
constexpr auto jsonplug_rules(For<Port>) {
    return rules(constructor<&Port::name, &Port::number>(),
                 accessors<&Port::hops, &Port::set_hops>());
}

struct Shade {
    static int to_json(std::uint8_t shade) { return shade; }
    static std::uint8_t from_json(std::uint8_t shade) { return noted(shade); }
};

struct Machine {
    int even = 0;
    int speed = 0;
    Gear gear = Gear::low;
    std::array<char, 2> code{};
    std::bitset<2> lamps;
    std::vector<std::byte> firmware;
    std::chrono::sys_days built;
    std::chrono::sys_seconds started;
    std::chrono::sys_seconds stopped;
    std::map<int, int> counts;
    std::map<double, int> loads;
    std::optional<Port> port;
    std::uint8_t shade = 1;

    Result<void> check() const {
        return speed < 100 ? Result<void>() : Error(ErrorCode::out_of_range, "too fast");
    }
    int brake() const { return -speed; }
    Result<void> set_brake(int force) {
        return force == brake() ? Result<void>() : Error(ErrorCode::invalid_value, "too hard");
    }
};
constexpr auto jsonplug_rules(For<Machine>) {
    return rules(all_defaulted, field<&Machine::even>.converted<Even>(),
                 field<&Machine::shade>.converted<Shade>(), checked_by<&Machine::check>,
                 field<&Machine::stopped>.epoch<std::chrono::milliseconds>(),
                 accessors<&Machine::brake, &Machine::set_brake>().required());
}

int failures = 0;

template <class T> void expect(const Result<T>& result, const std::string& wanted) {
    const std::string found =
        result ? "a value"
               : std::string(to_string(result.error().code)) + " " + result.error().path;
    if (found != wanted) {
        std::printf("expected %s, found %s\n", wanted.c_str(), found.c_str());
        ++failures;
    }
}

} // namespace

int main() {
    expect(try_load(Config{.backend = "missing"}), "plugin ");
    expect(try_load_format("missing"), "plugin ");
    for (const auto& loaded : {try_load(), try_load(Config{.backend = "builtin"})}) {
        const JsonObjectSerializer& json = **loaded;
        const auto read = [&](const std::string& members) {
            return json.try_deserialize<Machine>("{" + members + "}");
        };
        expect(read(R"("even": 2, "brake": 0, "port": {"name": "", "number": 7, "hops": 2})"),
               "a value");
        expect(read(R"("even": 1)"), "invalid_value /even");
        expect(read(R"("speed": 100, "brake": -100)"), "out_of_range ");
        expect(read(R"("brake": 1)"), "invalid_value /brake");
        expect(read(R"("gear": 2)"), "unknown_value /gear");
        expect(read(R"("code": "abc")"), "wrong_length /code");
        expect(read(R"("lamps": "12")"), "invalid_value /lamps");
        expect(read(R"("firmware": "?")"), "invalid_value /firmware");
        expect(read(R"("built": "May")"), "invalid_value /built");
        expect(read(R"("started": "2024-01-01T00:00:00.5Z")"), "invalid_value /started");
        expect(read(R"("stopped": 1)"), "invalid_value /stopped");
        expect(read(R"("counts": {"a": 1})"), "type_mismatch /counts/a");
        expect(read(R"("loads": [[1, 1], [1, 2]])"), "repeated_key /loads");
        expect(read(R"("port": {"name": "", "number": 256, "hops": 2})"), "out_of_range /port");
        expect(read(R"("port": {"name": "", "number": 7, "hops": 1.5})"), "out_of_range /port");
        expect(read(R"("shade": 256)"), "out_of_range /shade");

        Machine machine;
        expect(json.try_serialize(machine), "a value");
        machine.even = 1;
        expect(json.try_serialize(machine), "invalid_value /even");
        machine.speed = 100;
        expect(json.try_serialize(machine), "out_of_range ");
    }
    if (made_up_numbers != 0) {
        std::printf("a function was called for a number that its parameter cannot hold\n");
        ++failures;
    }
    return failures;
}
