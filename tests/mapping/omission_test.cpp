// Rules that leave defaults out, or digits.
#include "mapping/one_way.hpp"

#include <list>
#include <map>

namespace jsonplug::test {
namespace {

using namespace rule;
using namespace std::chrono_literals;

enum class Blend { opaque, alpha_mask };
constexpr auto jsonplug_rules(For<Blend>) {
    return rules(screaming_snake_case);
}

struct Tint {
    std::array<float, 2> factors{1, 1};
    std::variant<int, std::string> texture = -1;
};

struct Material {
    std::string name;
    Blend blend = Blend::opaque;
    double cutoff = 0;
    Tint tint{};
    std::chrono::seconds fade = 30s;
    std::optional<int> passes = 1;
    std::map<int, int> overrides{};
    Value extras{};
};
constexpr auto jsonplug_rules(For<Material>) {
    return rules(omit_defaults, field<&Material::name>.required());
}

struct Doubled {
    static int to_json(int half) { return 2 * half; }
    static int from_json(int whole) { return whole / 2; }
};

int next_serial() {
    static int serial = 0;
    return ++serial;
}

template <bool IsAskedFor> struct Unsteady {
    std::chrono::sys_seconds made{};
    std::list<int> sizes{1, 2};
    std::map<std::string, int> counts{{"a", 1}};
    int half = 1;
    int serial = next_serial();
};
constexpr auto jsonplug_rules(For<Unsteady<false>>) {
    return rules(omit_defaults, field<&Unsteady<false>::half>.converted<Doubled>());
}
constexpr auto jsonplug_rules(For<Unsteady<true>>) {
    using T = Unsteady<true>;
    return rules(field<&T::made>.omit_default(), field<&T::sizes>.omit_default(),
                 field<&T::counts>.omit_default(), field<&T::serial>.omit_default(),
                 field<&T::half>.converted<Doubled>().omit_default());
}

class Dial {
public:
    int level() const { return level_; }
    void set_level(int level) { level_ = level; }

private:
    int level_ = 5;
};
constexpr auto jsonplug_rules(For<Dial>) {
    return rules(omit_defaults, accessors<&Dial::level, &Dial::set_level>());
}

struct Panel {
    Tint tint;
};
constexpr auto jsonplug_rules(For<Panel>) {
    return rules(field<&Panel::tint>.flatten().omit_default());
}

struct Fix {
    std::vector<double> place{};
    std::optional<float> speed{};
    std::optional<double> share{};
    std::optional<double> price{};
};
constexpr auto jsonplug_rules(For<Fix>) {
    return rules(field<&Fix::place>.decimals(3).omit_empty(), field<&Fix::speed>.decimals(12),
                 field<&Fix::share>.decimals(0).min(0.4).max(2),
                 field<&Fix::price>.decimals(2).quoted());
}

} // namespace

TEST_CASE("omit_defaults writes only what differs from a new struct") {
    CHECK(write(Material{}) == R"({"name":""})");
    CHECK(refusal<Material>("{}") == "missing_field 1:2");
    for (const std::string member :
         {R"("blend":"ALPHA_MASK")", R"("cutoff":-0.0)", R"("fade":31)", R"("passes":null)",
          R"("tint":{"factors":[1.0,2.0],"texture":-1})", R"("overrides":{"1":2})",
          R"("tint":{"factors":[1.0,1.0],"texture":"a"})", R"("extras":{})"}) {
        const std::string text = R"({"name":"",)" + member + "}";
        CHECK(rewrite<Material>(text) == text);
    }
    CHECK(write(Dial()) == "{}");
    CHECK(rewrite<Dial>(R"({"level":6})") == R"({"level":6})");
    CHECK(write(Panel{{.texture = 2}}) == R"({"texture":2})");
}

TEST_CASE("an initial value that may change is left out only where a member asks for it") {
    CHECK(written(Unsteady<false>{.serial = 0}) ==
          R"({"made":"1970-01-01T00:00:00Z","sizes":[1,2],"counts":{"a":1},"half":2,"serial":0})");
    CHECK(written(Unsteady<true>{.serial = 0}) == R"({"serial":0})");
    CHECK(written(Unsteady<true>{.sizes = {1}, .counts = {{"b", 1}}, .half = 2, .serial = 0}) ==
          R"({"sizes":[1],"counts":{"b":1},"half":4,"serial":0})");
    // No serial number comes again, so none reads back from a missing key.
    for (int serial = next_serial(); serial > 0; --serial) {
        CHECK_THAT(builtin().serialize(Unsteady<true>{.serial = serial}), contains("serial"));
    }
}

TEST_CASE("decimals rounds what JSON gets, and bounds hold for that") {
    CHECK(written(Fix{.place = {1.23456, -0.0001, 2.5, 1.0005, 1e300}}) ==
          R"({"place":[1.235,0.0,2.5,1.0,1e300]})");
    CHECK(written(Fix{.speed = 0.1F, .share = 2.4, .price = 9.999}) ==
          R"({"speed":0.1,"share":2,"price":"10.0"})");
    CHECK(written(Fix{.share = 0.45}) == "out_of_range /share");
    CHECK(written(Fix{.place = {HUGE_VAL}}) == "not_finite /place/0");
    const auto cbor = load_format("cbor");
    CHECK(cbor->deserialize<Fix>(cbor->serialize(Fix{.place = {1.23456}})).place[0] == 1.23456);
}

} // namespace jsonplug::test
