// A service's settings: from a file, an optional local one, variables and arguments.
//
//     shop_service shop.yaml --show
//     SHOP_SERVER_PORT=9000 shop_service shop.yaml --set timeout=2m --show
//     shop_service shop.yaml --greeting 'Good morning'
#include <jsonplug/settings.hpp>

#include <iostream>
#include <span>

namespace shop {

struct Server {
    std::string host;
    std::uint16_t port = 8080;
};

struct Shop {
    Server server;
    std::string greeting = "Hello";
    std::chrono::seconds timeout{30};
    std::vector<std::string> currencies;
    std::optional<std::string> password;
};

using namespace jsonplug::rule;

constexpr auto jsonplug_rules(jsonplug::For<Server>) {
    return rules(field<&Server::port>.defaulted().min(1));
}

constexpr auto jsonplug_rules(jsonplug::For<Shop>) {
    return rules(field<&Shop::greeting>.defaulted(), field<&Shop::timeout>.defaulted(),
                 field<&Shop::currencies>.min_size(1), field<&Shop::password>.secret());
}

/// Lists each value with its origin.
void show(const jsonplug::Settings<Shop>& settings, const jsonplug::Value& value,
          const std::string& pointer) {
    if (!value.is_object()) {
        std::cout << pointer << " = " << value << "  (" << settings.origin(pointer) << ")\n";
        return;
    }
    for (const auto& [key, member] : value.object()) {
        show(settings, member, (pointer + '/').append(key));
    }
}

int run(std::span<const std::string> arguments) {
    if (arguments.empty() || arguments[0].starts_with('-')) {
        throw std::invalid_argument(
            "usage: shop_service FILE [--set KEY=VALUE]... [--greeting TEXT] [--show]");
    }
    const std::filesystem::path file = arguments[0];
    jsonplug::Settings<Shop> settings;
    settings.file(file).optional_file(file.parent_path() / "local.toml").environment("SHOP_");

    bool shows = false;
    std::optional<std::string> greeting;
    for (std::size_t at = 1; at < arguments.size(); ++at) {
        const bool has_value = at + 1 < arguments.size();
        if (arguments[at] == "--set" && has_value) {
            settings.assign(arguments[++at]);
        } else if (arguments[at] == "--greeting" && has_value) {
            greeting = arguments[++at];
        } else if (arguments[at] == "--show") {
            shows = true;
        } else {
            throw std::invalid_argument("unknown option, or one without its value: " +
                                        arguments[at]);
        }
    }

    const std::vector<jsonplug::Error> mistakes = settings.find_errors();
    for (const jsonplug::Error& mistake : mistakes) {
        std::cerr << mistake.message() << '\n';
    }
    if (!mistakes.empty()) {
        return 1;
    }

    Shop shop = settings.load();
    if (greeting) {
        Shop changed = shop;
        changed.greeting = *greeting;
        jsonplug::update_file(file, shop, changed);
        shop = settings.load();
    }
    if (shows) {
        const auto json = jsonplug::load();
        show(settings, json->deserialize<jsonplug::Value>(json->serialize(shop, {.redact = true})),
             "");
    }
    std::cout << shop.greeting << " from " << shop.server.host << ':' << shop.server.port << '\n';
    return 0;
}

} // namespace shop

int main(int argc, char** argv) {
    try {
        return shop::run(std::vector<std::string>(argv + 1, argv + argc));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
