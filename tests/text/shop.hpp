#pragma once

#include <jsonplug/settings.hpp>

namespace jsonplug::test::shop {

struct Server {
    std::string host;
    std::uint16_t port = 80;
};
constexpr auto jsonplug_rules(For<Server>) {
    return rule::rules(rule::field<&Server::port>.defaulted().alias("listen"));
}

struct Disk {
    std::string path;
};
struct Cloud {
    std::string bucket;
};
using Store = std::variant<Disk, Cloud>;
constexpr auto jsonplug_rules(For<Store>) {
    return rule::rules(rule::tag("kind"), rule::alternative<Disk>("disk"),
                       rule::alternative<Cloud>("cloud"));
}

struct Shop {
    Server server;
    std::optional<std::string> password;
    std::vector<std::string> tags;
    std::vector<Server> mirrors;
    std::map<std::string, int> limits{{"carts", 5}};
    std::chrono::seconds timeout{30};
    std::optional<Store> store;
    std::optional<std::string> server_host;
    std::optional<std::chrono::year_month_day> since;
};
constexpr auto jsonplug_rules(For<Shop>) {
    using namespace rule;
    return rules(field<&Shop::password>.secret(), field<&Shop::tags>.defaulted(),
                 field<&Shop::mirrors>.defaulted(), field<&Shop::limits>.defaulted(),
                 field<&Shop::timeout>.defaulted());
}

} // namespace jsonplug::test::shop
