// Offers a tool to a language model, and shows the arguments of its call while they stream in.
//
//     tool_call schema    prints the tool, as a model provider takes it
//     tool_call           reads the arguments from standard input, in pieces of a few bytes
#include <jsonplug/jsonplug.hpp>

#include <array>
#include <iostream>

namespace travel {

enum class Transport { train, bus, ferry };

struct Stop {
    std::string city;
    int nights = 1;
};

struct Trip {
    std::string title;
    Transport transport = Transport::train;
    std::vector<Stop> stops;
    std::optional<double> budget;
};

constexpr auto jsonplug_rules(jsonplug::For<Stop>) {
    using namespace jsonplug::rule;
    return rules(field<&Stop::nights>.min(1).max(30));
}

constexpr auto jsonplug_rules(jsonplug::For<Trip>) {
    using namespace jsonplug::rule;
    return rules(field<&Trip::stops>.min_size(2).described("In the order of the journey"),
                 field<&Trip::budget>.described("In euros, or null if none was named"));
}

struct Tool {
    std::string name = "plan_trip";
    std::string description = "Plans a journey through several cities";
    bool strict = true;
    jsonplug::Value parameters = jsonplug::schema_of<Trip>({.strict = true});
};

std::string summary_of(const Trip& trip) {
    std::string line = trip.title + ':';
    for (const Stop& stop : trip.stops) {
        line += ' ' + stop.city + " (" + std::to_string(stop.nights) + ')';
    }
    return line;
}

} // namespace travel

int main(int argc, char** argv) {
    try {
        const auto json = jsonplug::load();
        if (argc > 1 && argv[1] == std::string_view("schema")) {
            std::cout << json->serialize(travel::Tool{}, {.line_width = 100}) << '\n';
            return 0;
        }
        std::string arguments;
        std::string shown;
        // A piece may end anywhere, even inside a character.
        for (std::array<char, 3> piece{}; std::cin.read(piece.data(), piece.size()).gcount() > 0;) {
            arguments.append(piece.data(), static_cast<std::size_t>(std::cin.gcount()));
            const std::string line = summary_of(json->deserialize_partial<travel::Trip>(arguments));
            if (line != std::exchange(shown, line)) {
                std::cout << line << '\n';
            }
        }
        // Only the whole call is held to every rule.
        const auto trip = json->deserialize<travel::Trip>(arguments);
        std::cout << "calling with " << json->serialize(trip) << '\n';
    } catch (const jsonplug::Error& error) {
        std::cerr << error.message() << '\n';
        return 1;
    }
}
