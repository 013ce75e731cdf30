// Variants by shape and by each kind of tag, constant keys, and pointers to base classes.
#include "mapping/one_way.hpp"

#include <map>

namespace jsonplug::test {
namespace {

using namespace rule;

struct Card {
    std::string holder;
};
struct Cash {
    int change;
};
struct Voucher {
    std::string holder;
    std::optional<int> worth;
};
using Payment = std::variant<Card, Cash, Voucher>;

struct Measured {
    double size;
};
constexpr auto jsonplug_rules(For<Measured>) {
    return rules(field<&Measured::size>.quoted());
}
struct Named {
    std::string size;
};

struct Full {
    std::vector<int> items;
};
constexpr auto jsonplug_rules(For<Full>) {
    return rules(constant_key("kind", "full"), constant_key("version", -2));
}
struct Unchanged {};
constexpr auto jsonplug_rules(For<Unchanged>) {
    return rules(constant_key("kind", "unchanged"), constant_key("final", true));
}

struct Any : std::variant<std::monostate, int, std::vector<Any>, std::array<std::string, 1>,
                          std::map<std::string, Any>> {
    using variant::variant;
};

using Numbered = std::variant<Card, Cash>;
constexpr auto jsonplug_rules(For<Numbered>) {
    return rules(tag("op"), alternative<Card>(0), alternative<Cash>(-7));
}
struct Packet {
    Numbered body;
};
constexpr auto jsonplug_rules(For<Packet>) {
    return rules(field<&Packet::body>.tagged_by("op"));
}

using Keyed = std::variant<Cash, std::string, Unknown>;
constexpr auto jsonplug_rules(For<Keyed>) {
    return rules(tag_as_key, alternative<std::string>("Note"));
}

struct Shape {
    virtual ~Shape() = default;
    std::string label;
};
BOOST_DESCRIBE_STRUCT(Shape, (), (label))
struct Padding {
    virtual ~Padding() = default;
    double room[3]{};
};
struct Circle : Padding, Shape {
    int r = 0;
};
BOOST_DESCRIBE_STRUCT(Circle, (Shape), (r))
struct Group : Shape {
    std::vector<std::unique_ptr<Shape>> parts;
};
BOOST_DESCRIBE_STRUCT(Group, (Shape), (parts))
struct Ring : Circle {};
constexpr auto jsonplug_rules(For<Shape>) {
    return rules(tag("type"), field<&Shape::label>.omit_empty(), derived_class<Shape>("plain"),
                 derived_class<Circle>("circle"), derived_class<Group>());
}

struct Command {
    virtual ~Command() = default;
    virtual int cost() const = 0;
};
struct Stop final : Command {
    int cost() const override { return 0; }
};
struct Move final : Command {
    explicit Move(int count) : steps(count) {}
    int cost() const override { return steps; }
    const int steps;
};
constexpr auto jsonplug_rules(For<Move>) {
    return rules(constructor<&Move::steps>("steps"));
}
constexpr auto jsonplug_rules(For<Command>) {
    return rules(tag("do"), derived_class<Stop>(0), derived_class<Move>(1));
}

using Order = std::variant<Cash, Move>;
constexpr auto jsonplug_rules(For<Order>) {
    return rules(tag("is"));
}

} // namespace

TEST_CASE("a variant without a tag takes the alternative that skips the fewest keys") {
    const std::string text = R"([{"change":5},{"holder":"Ann"},{"holder":"Bo","worth":2}])";
    const auto payments = read<std::vector<Payment>>(text);
    CHECK(payments.at(0).index() == 1);
    CHECK(payments.at(1).index() == 0);
    CHECK(payments.at(2).index() == 2);
    CHECK(write(payments) == text);
    CHECK(stays_on_fast_path<std::vector<Payment>>(text));
    CHECK(read_error<Payment>(R"({"holder":1})").code == ErrorCode::missing_field);
}

TEST_CASE("the shape of a text includes whether it is a time") {
    using Moment = std::variant<std::chrono::sys_days, std::chrono::sys_seconds, std::string>;
    CHECK(read<Moment>(R"("2024-02-29")").index() == 0);
    CHECK(read<Moment>(R"("2024-02-29T00:00:00Z")").index() == 1);
    CHECK(read<Moment>(R"("2023-02-29")").index() == 2);
}

TEST_CASE("a quoted number has a double's shape only if a double holds it") {
    const auto is_measured = [](const std::string& size) {
        return read<std::variant<Measured, Named>>(R"({"size":")" + size + R"("})").index() == 0;
    };
    const std::string zeros(400, '0');
    CHECK(is_measured("1e-320"));
    CHECK_FALSE(is_measured("1e-999"));
    CHECK_FALSE(is_measured("-0." + zeros + "1e+2"));
    CHECK_FALSE(is_measured("1e-" + std::string(400, '9')));
    CHECK_FALSE(is_measured("1e999"));
    CHECK_FALSE(is_measured("0.1e999"));
    CHECK_FALSE(is_measured("-1" + zeros + "E-1"));
}

TEST_CASE("a class derived from a variant may contain itself") {
    const std::string text = R"([null,1,["a"],{"k":[[2]]}])";
    CHECK(rewrite<Any>(text) == text);
}

TEST_CASE("a constant key is written first, and must be there and equal") {
    CHECK(rewrite<Full>(R"({"items":[1],"version":-2,"kind":"full"})") ==
          R"({"kind":"full","version":-2,"items":[1]})");
    CHECK(refusal<Full>(R"({"kind":"half"})") == "unknown_value /kind 1:9");
    CHECK(refusal<Unchanged>(R"({"final":false})") == "unknown_value /final 1:10");
    CHECK(read_error<Unchanged>(R"({"final":true})").reason == R"(missing field "kind")");
    CHECK(read<std::variant<Full, Unchanged>>(R"({"final":true,"kind":"unchanged"})").index() == 1);
}

TEST_CASE("a tag may be an integer, inside the object or beside it") {
    CHECK(rewrite<std::vector<Numbered>>(R"([{"change":1,"op":-7},{"op":0,"holder":""}])") ==
          R"([{"op":-7,"change":1},{"op":0,"holder":""}])");
    CHECK(rewrite<Packet>(R"({"body":{"change":1},"op":-7})") ==
          R"({"op":-7,"body":{"change":1}})");
    CHECK(refusal<Numbered>(R"({"op":3})") == "unknown_value /op 1:7");
    CHECK(refusal<Numbered>(R"({"op":"0"})") == "type_mismatch /op 1:7");
}

TEST_CASE("a tag may be the key of its content") {
    const std::string text = R"([{"Cash":{"change":1}},{"Note":"n"},{"New":[1]}])";
    CHECK(rewrite<std::vector<Keyed>>(text) == text);
}

TEST_CASE("a pointer to a base holds any listed class") {
    const std::string text =
        R"({"type":"Group","parts":[{"type":"circle","label":"c","r":2},null,{"type":"plain"}]})";
    CHECK(rewrite<std::unique_ptr<Shape>>(text) == text);
    const auto shape = read<std::shared_ptr<const Shape>>(R"({"r":3,"type":"circle"})");
    CHECK(dynamic_cast<const Circle&>(*shape).r == 3);
    CHECK(written(*shape) == R"({"type":"circle","r":3})");
    CHECK(written(shape.get()) == R"({"type":"circle","r":3})");
    CHECK(refusal<std::unique_ptr<Shape>>(R"({"type":"Ring"})") == "unknown_value /type 1:9");
    CHECK(stays_on_fast_path<std::unique_ptr<Shape>>(text));
}

TEST_CASE("a derived class or an alternative may be read through its constructor") {
    const std::string text = R"([{"do":1,"steps":4},{"do":0},null])";
    CHECK(rewrite<std::vector<std::unique_ptr<Command>>>(text) == text);
    CHECK(read<std::shared_ptr<Command>>(R"({"steps":4,"do":1})")->cost() == 4);
    CHECK(rewrite<std::vector<Order>>(R"([{"steps":4,"is":"Move"}])") ==
          R"([{"is":"Move","steps":4}])");
}

TEST_CASE("a class that is not listed is an error, and never a slice") {
    std::vector<std::unique_ptr<Shape>> shapes;
    shapes.push_back(std::make_unique<Ring>());
    CHECK(written(shapes) == "unknown_value /0");
    CHECK_THAT(builtin().try_serialize(shapes).error().reason, contains("Ring"));

    // The list is not inherited.
    CHECK(write(std::make_unique<Circle>()) == R"({"r":0})");
    CHECK(written(std::shared_ptr<Circle>(std::make_shared<Ring>())) == "unknown_value");
}

} // namespace jsonplug::test
