#pragma once

#include <jsonplug/jsonplug.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

// Types that between them reach every operation of a plan. Keys are short and most members may be
// missing, so that a mutated document often still fits.
namespace jsonplug::test {

struct Point {
    std::int32_t x;
    std::optional<std::string> y;
    bool operator==(const Point&) const = default;
};

struct Strict {
    std::int32_t x;
};

constexpr auto jsonplug_rules(For<Strict>) {
    return rule::rules(rule::refuse_unknown_keys);
}

struct Row {
    std::int32_t x = 0;
    std::string y = "none";
};

constexpr auto jsonplug_rules(For<Row>) {
    return rule::rules(rule::positional, rule::field<&Row::y>.defaulted());
}

struct Label {
    std::string t;
};

using Shape = std::variant<Point, Label>;

constexpr auto jsonplug_rules(For<Shape>) {
    using namespace rule;
    return rules(tag("k"), alternative<Point>("p"), alternative<Label>("l"));
}

enum class Colour { red, green };

constexpr auto jsonplug_rules(For<Colour>) {
    using namespace rule;
    return rules(enumerator(Colour::red, "red"), enumerator(Colour::green, "green"));
}

/// Goes through a converter.
class Name {
public:
    Name() = default;
    explicit Name(std::string text) : text_(std::move(text)) {}
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

} // namespace jsonplug::test

template <> struct jsonplug::Converter<jsonplug::test::Name> {
    static std::string to_json(const test::Name& name) { return name.text(); }
    static test::Name from_json(std::string text) {
        if (text == "!") {
            throw ConversionError("not a name");
        }
        return test::Name(std::move(text));
    }
};

namespace jsonplug::test {

/// Nothing in it is handed back to core.
struct Everything {
    bool b = true;
    std::int8_t i = 7;
    std::uint16_t h = 0;
    std::int64_t l = 0;
    std::uint64_t u = 0;
    float f = 0;
    double d = 0;
    std::string s = "initial";
    std::string a_name_that_is_too_long_for_one_comparison;
    std::optional<Point> o;
    Tristate<std::int32_t> t;
    std::array<double, 2> a{};
    std::vector<std::int32_t> v;
    std::vector<std::vector<std::string>> w;
    std::vector<bool> z;
    std::deque<Point> q;
    std::set<std::string> e;
    std::map<std::string, Point> m;
    std::map<std::int32_t, Colour> n;
    std::tuple<bool, std::string> p;
    Row r;
    Strict x{};
    std::vector<Shape> c;
    Name g;
    std::chrono::sys_seconds j;
    std::vector<Everything> y;

    std::size_t length() const { return s.size(); }
};

constexpr auto jsonplug_rules(For<Everything>) {
    using namespace rule;
    return rules(all_defaulted, field<&Everything::l>.alias("L"),
                 field<&Everything::h>.named("\"\n"), field<&Everything::v>.omit_empty(),
                 computed<&Everything::length>("#"));
}

using Open = std::variant<Point, Unknown>;

constexpr auto jsonplug_rules(For<Open>) {
    using namespace rule;
    return rules(tag("k"), alternative<Point>("p"));
}

struct Parcel;

/// A variant under the sibling tag "k", and a member for the other keys.
struct Envelope {
    std::variant<Point, std::int32_t, std::vector<Parcel>, Unknown> p;
    std::optional<std::string> s;
    std::map<std::string, std::int32_t> rest;
};

constexpr auto jsonplug_rules(For<decltype(Envelope::p)>) {
    using namespace rule;
    return rules(alternative<Point>("p"), alternative<std::int32_t>("i"),
                 alternative<std::vector<Parcel>>("v"));
}

constexpr auto jsonplug_rules(For<Envelope>) {
    using namespace rule;
    return rules(field<&Envelope::p>.tagged_by("k"), field<&Envelope::rest>.unknown_keys());
}

using Wrapped = std::variant<Envelope, Label>;

constexpr auto jsonplug_rules(For<Wrapped>) {
    using namespace rule;
    return rules(tag("t2"), alternative<Envelope>("e"), alternative<Label>("l"));
}

struct Parcel {
    std::optional<Envelope> e;
    std::optional<Wrapped> w;
};

/// All but `s` may be handed back.
struct Mixed {
    std::string s;
    Value y;
    RawJson w;
    std::int64_t l = 0;
    std::variant<double, std::string> d;
    std::vector<Open> c;
};

constexpr auto jsonplug_rules(For<Mixed>) {
    return rule::rules(rule::all_defaulted, rule::field<&Mixed::l>.quoted());
}

} // namespace jsonplug::test
