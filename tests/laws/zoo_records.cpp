#include "laws/zoo.hpp"

#include <set>

namespace jsonplug::test::records {

using namespace rule;

/// The rules about keys.
struct Keyed {
    bool operator==(const Keyed&) const = default;

    std::optional<int> user_id;
    std::string display_name;
    int retries = 3;
    std::vector<int> tags;
    Tristate<int> limit;
    int skipped = 0;
};

constexpr auto jsonplug_rules(For<Keyed>) {
    return rules(camel_case, constant_key("kind", "keyed"),
                 field<&Keyed::display_name>.named("title").alias("label"),
                 field<&Keyed::retries>.defaulted().null_as_default(),
                 field<&Keyed::tags>.omit_empty(), field<&Keyed::skipped>.skip());
}

Keyed any_keyed(Random& random) {
    return {one_of<std::optional<int>>(random, {std::nullopt, 4}), any_text(random),
            below(random, 5), std::vector<int>(static_cast<std::size_t>(below(random, 3)), 9),
            one_of<Tristate<int>>(random, {{}, std::nullopt, 2})};
}

enum class Access : std::uint8_t { read = 1, write = 2 };
enum class Level : std::uint8_t { low, high, other };

constexpr auto jsonplug_rules(For<Access>) {
    return rules(as_flags);
}
constexpr auto jsonplug_rules(For<Level>) {
    return rules(as_number);
}

/// The rules about values.
struct Styled {
    bool operator==(const Styled&) const = default;

    std::int64_t id = 0;
    Decimal price;
    std::string blob;
    std::chrono::sys_seconds since;
    float ratio = 0;
    std::set<std::string> names;
    Access access = Access::read;
    Level level = Level::low;
};

constexpr auto jsonplug_rules(For<Styled>) {
    return rules(field<&Styled::id>.quoted(), field<&Styled::price>.quoted(),
                 field<&Styled::blob>.base64(), field<&Styled::since>.epoch<std::chrono::seconds>(),
                 field<&Styled::ratio>.min(0).max(1), field<&Styled::names>.max_size(2),
                 refuse_unknown_keys);
}

Styled any_styled(Random& random) {
    return {static_cast<std::int64_t>(random()),
            {any_number(random)},
            any_text(random) + '\xFF',
            std::chrono::sys_seconds(std::chrono::seconds(below(random, 1'000'000))),
            static_cast<float>(below(random, 1000)) / 999,
            {any_text(random), "z"},
            static_cast<Access>(below(random, 4)),
            one_of(random, {Level::low, Level::high})};
}

struct Point {
    bool operator==(const Point&) const = default;

    int x = 0;
    std::string label;
};

constexpr auto jsonplug_rules(For<Point>) {
    return rules(positional);
}

struct Audit {
    bool operator==(const Audit&) const = default;

    std::optional<std::string> author;
};

/// The rules about layout.
struct Open {
    bool operator==(const Open&) const = default;

    Audit audit;
    Point corner;
    std::map<int, bool> flags;
    std::map<std::string, std::string> rest;
    int skipped = 0;
};

constexpr auto jsonplug_rules(For<Open>) {
    return rules(ignore_key_case, field<&Open::audit>.flatten(), field<&Open::rest>.unknown_keys(),
                 field<&Open::skipped>.skip());
}

Open any_open(Random& random) {
    return {{any_text(random)},
            {below(random, 9), any_text(random)},
            {{below(random, 3), true}},
            {{one_of(random, {"extra", "more"}), any_text(random)}}};
}

[[maybe_unused]] const bool admitted = admit("rules for keys", any_keyed) &&
                                       admit("rules for values", any_styled) &&
                                       admit("rules for layout", any_open);

} // namespace jsonplug::test::records
