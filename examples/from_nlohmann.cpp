// The three steps of moving a program from nlohmann/json. After each, it reads and writes the same.
#include <jsonplug/nlohmann.hpp>

#include <iostream>

// The types and functions that the program had before.
namespace before {

struct Berth {
    int number = 0;
    double depth = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Berth, number, depth)

struct Port {
    std::string name;
    std::vector<Berth> berths;
    nlohmann::json extra;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Port, name, berths, extra)

} // namespace before

// Step 1: only `parse` and `dump` change. The tree and the conversions stay.
namespace step_1 {

std::string deepen(const jsonplug::JsonObjectSerializer& json, std::string_view text) {
    auto port = json.deserialize<nlohmann::json>(text).get<before::Port>();
    port.berths.at(0).depth += 1;
    return json.serialize(nlohmann::json(port));
}

} // namespace step_1

// Step 2: Port loses its macro. Berth keeps its functions for now, and is mapped by them.
namespace step_2 {

struct Port {
    std::string name;
    std::vector<before::Berth> berths;
    nlohmann::json extra;
};

std::string deepen(const jsonplug::JsonObjectSerializer& json, std::string_view text) {
    auto port = json.deserialize<Port>(text);
    port.berths.at(0).depth += 1;
    return json.serialize(port);
}

} // namespace step_2

// Step 3: every type has moved, and nothing of nlohmann/json is left.
namespace step_3 {

struct Berth {
    int number = 0;
    double depth = 0;
};

struct Port {
    std::string name;
    std::vector<Berth> berths;
    jsonplug::Value extra;
};

std::string deepen(const jsonplug::JsonObjectSerializer& json, std::string_view text) {
    auto port = json.deserialize<Port>(text);
    port.berths.at(0).depth += 1;
    return json.serialize(port);
}

} // namespace step_3

int main() try {
    const auto json = jsonplug::load();
    const std::string_view good =
        R"({"name": "Leith", "berths": [{"number": 1, "depth": 8.5}], "extra": {"tidal": true}})";
    const std::string_view bad =
        R"({"name": "Leith", "berths": [{"number": 1, "depth": "deep"}], "extra": null})";

    for (int step = 1; const auto deepen : {step_1::deepen, step_2::deepen, step_3::deepen}) {
        std::cout << "step " << step++ << "\n  " << deepen(*json, good) << '\n';
        // With each step, the error says better where the mistake is.
        try {
            deepen(*json, bad);
        } catch (const std::exception& error) {
            std::cout << "  " << error.what() << '\n';
        }
    }
} catch (const jsonplug::Error& error) {
    std::cerr << error.message() << '\n';
    return 1;
}
