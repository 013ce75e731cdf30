#pragma once

#include <jsonplug/jsonplug.hpp>

#include <map>
#include <set>

// Types that use most rules, shared by the tests and the fuzzers.
namespace jsonplug::test {

enum class Role { admin, guest };
BOOST_DESCRIBE_ENUM(Role, admin, guest)

struct Disc {
    int r;
};
struct Bar {
    int len;
};
struct Ping {
    std::optional<int> ttl;
};
struct Stock {
    std::map<int, int> bins;
};

using Shape = std::variant<Disc, Bar, Ping, Stock>;
constexpr auto jsonplug_rules(For<Shape>) {
    return rule::rules(rule::tag("kind"), rule::snake_case);
}

using OpenShape = std::variant<std::monostate, Bar, Unknown>;
constexpr auto jsonplug_rules(For<OpenShape>) {
    return rule::rules(rule::tag("kind"), rule::alternative<Bar>("bar"));
}

using Body = std::variant<Bar, Unknown>;
constexpr auto jsonplug_rules(For<Body>) {
    return rule::rules(rule::snake_case);
}

struct Envelope {
    Body body;
};
constexpr auto jsonplug_rules(For<Envelope>) {
    return rule::rules(rule::field<&Envelope::body>.tagged_by("kind"));
}

struct Point {
    float x;
    std::optional<double> y;
};
constexpr auto jsonplug_rules(For<Point>) {
    return rule::rules(rule::positional);
}

struct Everything {
    std::int64_t id = 0;
    std::uint8_t small = 7;
    bool flag = false;
    double real = 0;
    std::string text;
    Role role = Role::guest;
    std::uint64_t quoted = 0;
    Tristate<std::string> nick;
    std::vector<Point> points;
    std::array<std::int16_t, 2> pair{};
    std::set<std::string> tags;
    std::vector<bool> bits;
    std::map<std::string, std::vector<int>> lists;
    std::vector<Shape> shapes;
    OpenShape open;
    std::optional<Envelope> envelope;
    std::variant<bool, std::int32_t, double, std::string, std::vector<int>> either;
    std::chrono::sys_time<std::chrono::milliseconds> when;
    std::chrono::seconds wait{};
    std::vector<std::byte> bytes;
    std::optional<RawJson> raw;
    Value any;
    std::unique_ptr<Everything> next;
    Object rest;
};
constexpr auto jsonplug_rules(For<Everything>) {
    using namespace rule;
    return rules(all_defaulted, field<&Everything::id>.required().alias("ID"),
                 field<&Everything::quoted>.quoted(), field<&Everything::tags>.omit_empty(),
                 field<&Everything::rest>.unknown_keys());
}

} // namespace jsonplug::test
