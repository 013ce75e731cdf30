#include "laws/zoo.hpp"

#include <bitset>
#include <complex>

namespace jsonplug::test::extras {

using namespace rule;

template <class T> constexpr auto jsonplug_default_rules(For<T> /*type*/) {
    return rules(screaming_snake_case);
}

/// The rules about what is written, on the rarer types.
struct Sparse {
    bool operator==(const Sparse&) const = default;

    std::u16string wide_name;
    std::bitset<3> lamps;
    std::complex<double> phase;
    std::multimap<std::string, int> headers;
    std::map<bool, int> votes;
    std::string token;
    double share = 0.5;
    int skipped = 0;
};

constexpr auto jsonplug_rules(For<Sparse>) {
    return rules(omit_defaults, field<&Sparse::token>.secret(), field<&Sparse::share>.decimals(2),
                 field<&Sparse::skipped>.skip());
}

Sparse any_sparse(Random& random) {
    return {one_of<std::u16string>(random, {u"", u"a\U0001F600"}),
            static_cast<unsigned>(below(random, 8)),
            {any_double(random), 1},
            {{"a", below(random, 3)}, {"a", 1}},
            {{true, below(random, 3)}},
            any_text(random),
            below(random, 4) * 0.25};
}

struct Spot {
    bool operator==(const Spot&) const = default;
    int across = 0;
    std::string label;
};

struct Walk {
    bool operator==(const Walk&) const = default;
    int steps = 0;
};

struct Ride {
    bool operator==(const Ride&) const = default;
    std::string line;
};

using Way = std::variant<Walk, Ride>;
constexpr auto jsonplug_rules(For<Way>) {
    return rules(tag("by"), default_alternative<Walk>);
}

struct Grouped {
    bool operator==(const Grouped&) const = default;

    Way way;
    std::optional<Spot> spot;
    int skipped = 0;
};

constexpr auto jsonplug_rules(For<Grouped>) {
    return rules(field<&Grouped::way>.flatten(), field<&Grouped::spot>.flatten(),
                 field<&Grouped::skipped>.skip());
}

Grouped any_grouped(Random& random) {
    return {one_of<Way>(random, {Walk{below(random, 9)}, Ride{any_text(random)}}),
            one_of<std::optional<Spot>>(random, {std::nullopt, Spot{1, any_text(random)}})};
}

[[maybe_unused]] const bool admitted =
    admit("rules for omission", any_sparse) && admit("flattened groups", any_grouped);

} // namespace jsonplug::test::extras
