#include "laws/zoo.hpp"

namespace jsonplug::test::choices {

using namespace rule;

struct Circle {
    bool operator==(const Circle&) const = default;
    double radius = 0;
};

struct Label {
    bool operator==(const Label&) const = default;
    std::string text;
    std::optional<int> size;
};

using ByShape = std::variant<std::int64_t, double, std::string, std::vector<int>, Circle, Label>;
using ByTag = std::variant<Circle, Label>;
using ByKey = std::variant<Label, Circle>;

constexpr auto jsonplug_rules(For<ByTag>) {
    return rules(tag("shape"));
}
constexpr auto jsonplug_rules(For<ByKey>) {
    return rules(tag_as_key);
}

struct Beside {
    bool operator==(const Beside&) const = default;
    std::variant<Circle, Label, int> content;
    int skipped = 0;
};

constexpr auto jsonplug_rules(For<decltype(Beside::content)>) {
    return rules(alternative<int>("count"));
}
constexpr auto jsonplug_rules(For<Beside>) {
    return rules(field<&Beside::content>.tagged_by("what"), field<&Beside::skipped>.skip());
}

template <class Choice> Choice any_shape(Random& random) {
    return one_of<Choice>(random,
                          {Circle{any_double(random)}, Label{any_text(random), {}}, Label{"", 3}});
}

ByShape any_by_shape(Random& random) {
    return one_of<ByShape>(random,
                           {(std::int64_t{1} << 53U) + 1, any_double(random), any_text(random),
                            std::vector{1, 2}, any_shape<ByShape>(random)});
}

[[maybe_unused]] const bool admitted =
    admit("a variant by shape", any_by_shape) && admit("a variant by tag", any_shape<ByTag>) &&
    admit("a variant by key", any_shape<ByKey>) &&
    admit<Beside>("a variant beside its tag", [](Random& random) {
        return Beside{any_shape<decltype(Beside::content)>(random)};
    });

} // namespace jsonplug::test::choices
