// Reads a save file of any version, and writes it again in the latest one. The oldest files have no
// version key.
#include <jsonplug/jsonplug.hpp>

#include <array>
#include <iostream>
#include <variant>
#include <vector>

namespace game {

using namespace jsonplug::rule;

template <class T> constexpr auto jsonplug_default_rules(jsonplug::For<T>) {
    return rules(camel_case, refuse_unknown_keys);
}

struct FirstSave {
    std::string player_name;
    double x = 0;
    double y = 0;
};

struct Save {
    std::string player_name;
    std::array<double, 3> position{};
    std::vector<int> opened_doors{};
    int lives = 3;
};

constexpr auto jsonplug_rules(jsonplug::For<Save>) {
    return rules(field<&Save::position>.decimals(2), field<&Save::opened_doors>.omit_default(),
                 field<&Save::lives>.omit_default());
}

using SaveFile = std::variant<FirstSave, Save>;

constexpr auto jsonplug_rules(jsonplug::For<SaveFile>) {
    return rules(tag("version"), alternative<FirstSave>(1), alternative<Save>(2),
                 default_alternative<FirstSave>);
}

Save latest(const FirstSave& old) {
    return {.player_name = old.player_name, .position = {old.x, old.y, 0}};
}

Save latest(Save save) {
    return save;
}

} // namespace game

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: save_game FILE\n";
        return 2;
    }
    const auto json = jsonplug::load();
    const game::SaveFile upgraded = std::visit([](const auto& save) { return game::latest(save); },
                                               json->read_file<game::SaveFile>(argv[1]));
    json->write_file(argv[1], upgraded, {.line_width = 80});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
