// Unions, classes, bounds and the other later rules on the direct path, against core's reference.
#include "native/differential.hpp"
#include "support/catch.hpp"

#include <bit>
#include <chrono>
#include <cmath>
#include <functional>
#include <map>
#include <random>
#include <variant>

using namespace jsonplug;
using namespace jsonplug::test;

namespace {

struct Limited {
    std::int16_t i;
    float f;
    std::string s;
    std::vector<int> v;
    std::map<std::string, int> m;
    std::optional<std::uint64_t> q;
    double d;
    int n = 7;

    bool is_sound() const { return i != 3; }
};

constexpr auto jsonplug_rules(For<Limited>) {
    using namespace rule;
    return rules(ignore_key_case, checked_by<&Limited::is_sound>, constant_key("kind", "x"),
                 constant_key("a rather long KEY, of many bytes", -1), constant_key("on", true),
                 field<&Limited::i>.min(-1).max(300), field<&Limited::f>.max(2.5).quoted(),
                 field<&Limited::s>.min_size(1).max_size(2),
                 field<&Limited::v>.min_size(1).max_size(2), field<&Limited::m>.max_size(1),
                 field<&Limited::q>.quoted().min(1), field<&Limited::d>.quoted(),
                 field<&Limited::n>.defaulted().null_as_default());
}

struct Edit {
    int at;
    std::string text;
};

struct NotedEdit {
    int at;
    std::string text;
    std::optional<std::string> note;
};

struct Rename {
    std::variant<std::uint8_t, double, std::string, std::monostate> to;
};

constexpr auto jsonplug_rules(For<Rename>) {
    return rule::rules(rule::constant_key("kind", "x"), rule::refuse_unknown_keys);
}

using Change = std::variant<Edit, NotedEdit, Rename, std::map<std::string, bool>, std::vector<int>,
                            std::vector<std::string>, std::monostate>;

using Numbered = std::variant<Edit, Rename, std::monostate>;

constexpr auto jsonplug_rules(For<Numbered>) {
    using namespace rule;
    return rules(tag("t"), alternative<Edit>(1), alternative<Rename>(-1));
}

using Keyed = std::variant<Edit, int>;

constexpr auto jsonplug_rules(For<Keyed>) {
    using namespace rule;
    return rules(tag_as_key, alternative<Edit>("e"), alternative<int>("x"));
}

struct Beside {
    std::variant<std::string, Edit> body;
};

constexpr auto jsonplug_rules(For<decltype(Beside::body)>) {
    using namespace rule;
    return rules(alternative<std::string>(0), alternative<Edit>(1));
}

constexpr auto jsonplug_rules(For<Beside>) {
    return rule::rules(rule::ignore_key_case, rule::field<&Beside::body>.tagged_by("t"));
}

struct Unions {
    std::vector<Change> changes;
    std::vector<Numbered> numbered;
    std::vector<Keyed> keyed;
    Beside beside;
    RawJson raw;
};

struct Animal {
    virtual ~Animal() = default;
};

struct Dog : Animal {
    explicit Dog(int count) : bones(count) {}
    int bones;
};

class Cat : public Animal {
public:
    explicit Cat(std::string name) : name_(std::move(name)) {}
    const std::string& name() const { return name_; }

private:
    std::string name_;
};

constexpr auto jsonplug_rules(For<Dog>) {
    return rule::rules(rule::constructor<&Dog::bones>("bones"));
}

constexpr auto jsonplug_rules(For<Cat>) {
    return rule::rules(rule::constructor<&Cat::name>("name"));
}

constexpr auto jsonplug_rules(For<Animal>) {
    using namespace rule;
    return rules(tag("t"), derived_class<Dog>("dog"), derived_class<Cat>("x"));
}

class Pen {
public:
    int width() const { return width_; }
    void set_width(int width) { width_ = width; }

private:
    int width_ = 0;
};

constexpr auto jsonplug_rules(For<Pen>) {
    return rule::rules(rule::accessors<&Pen::width, &Pen::set_width>("width"));
}

struct Farm {
    std::vector<std::shared_ptr<Animal>> animals;
    Pen pen;
    Edit sign;
};

constexpr auto jsonplug_rules(For<Farm>) {
    return rule::rules(rule::field<&Farm::sign>.flatten());
}

struct Left;
struct Right;
using Fork = std::variant<Left, Right>;

struct Left {
    std::vector<Fork> next;
    std::vector<int> end;
};

struct Right {
    std::vector<Fork> next;
    std::vector<std::string> end;
};

struct Dated;
using Entry = std::variant<Edit, Dated>;

struct Dated {
    std::optional<std::chrono::sys_seconds> when;
    std::optional<std::vector<Entry>> more;
};

struct Cached {
    int at = 0;
    bool cache = false;
};

constexpr auto jsonplug_rules(For<Cached>) {
    return rule::rules(rule::field<&Cached::cache>.skip());
}

enum class Colourless { black, white };

int counted_loads = 0;
struct Counted {};

} // namespace

template <> struct jsonplug::Converter<Counted> {
    static int to_json(const Counted&) { return 0; }
    static Counted from_json(int) {
        ++counted_loads;
        return {};
    }
};

namespace {

/// Calls `use` with each text that differs from the sample in one value, key or member.
void for_each_variation(std::string_view sample, const std::function<void(std::string)>& use) {
    const auto json = load(Config{.backend = "builtin"});
    const auto others = json->deserialize<Array>(
        R"([null, true, false, 0, 1, -1, 3, 256, 301, 2.5, 2.75, -9223372036854775809, "", "x", "1",
            "-0", "01", "1e2", "2.75", "éé", "abc", [], [1], [1, 2, 3], ["x"], {},
            {"a": true}, {"a": 1, "b": 2}, {"at": 1, "text": "", "note": 1}])");
    auto root = json->deserialize<Value>(sample);
    const std::function<void(Value&)> vary = [&](Value& place) {
        const Value original = place;
        const auto try_with = [&](Value other) {
            place = std::move(other);
            use(json->serialize(root));
            place = original;
        };
        std::ranges::for_each(others, try_with);
        if (original.is_array()) {
            std::ranges::for_each(place.array(), vary);
        } else if (original.is_object()) {
            for (const auto& [key, value] : original.object()) {
                Object changed = original.object();
                changed.erase(key);
                try_with(changed);
                for (const std::string& name :
                     {key, std::string("other"), static_cast<char>(key[0] ^ ' ') + key.substr(1)}) {
                    Object moved = changed;
                    moved[name] = value;
                    try_with(moved);
                }
                vary(place.object()[key]);
            }
        }
    };
    vary(root);
}

template <class T> void check_variations(std::string_view sample) {
    for (const std::string& backend : direct_backends()) {
        const Differential differential(backend);
        const T old = differential.reference().deserialize<T>(sample);
        REQUIRE(differential.check_reading<T>(sample) == "");
        for_each_variation(sample, [&](const std::string& text) {
            CAPTURE(backend, text);
            CHECK(differential.check_reading(text, old) == "");
            CHECK(differential.check_reading(text, old, {.refuse_unknown_keys = true}) == "");
        });
    }
}

constexpr std::string_view limited = R"({"kind":"x","a rather long KEY, of many bytes":-1,"on":true,
    "i":2,"f":"0.1","s":"a","v":[1],"m":{"a":1},"q":"18446744073709551615","d":1e21,"n":1})";

} // namespace

TEST_CASE("bounds, constants, checks, key case and quoted numbers stay on the fast path") {
    check_variations<Limited>(limited);
}

TEST_CASE("unions of every kind and raw JSON stay on the fast path") {
    check_variations<Unions>(
        R"({"changes":[{"at":1,"text":"a"},{"at":1,"text":"a","note":"b"},{"kind":"x","to":255},["a"]],
            "numbered":[{"t":1,"at":1,"text":"a"},{"kind":"x","to":null,"t":-1}],
            "keyed":[{"e":{"at":1,"text":"a"}},{"x":1}],"beside":{"t":0,"body":"a"},"raw":[1]})");
}

TEST_CASE("polymorphic pointers, constructors, accessors and flatten stay on the fast path") {
    check_variations<Farm>(R"({"animals":[{"t":"dog","bones":2},{"name":"Tom","t":"x"}],
                               "pen":{"width":3},"at":1,"text":"a"})");
}

TEST_CASE("what the fast path leaves to core reads as it does there") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    const std::string_view open = limited.substr(0, limited.size() - 1);
    for (const char* more :
         {R"("a rather long key, of many bytes":-1.0)", R"("m":{"a":1,"a":2})", R"("n":null)",
          R"("N":null,"n":2)", R"("d":"1e-999")", R"("d":"1e999")"}) {
        const std::string text = std::string(open) + ',' + more + '}';
        CAPTURE(text);
        CHECK(differential.check_reading<Limited>(text, {}, {}, false) == "");
        CHECK(differential.check_reading<Limited>(text, {}, {.refuse_repeated_keys = true},
                                                  false) == "");
    }
    for (const char* text : {R"({"t":1.0,"at":1,"text":""})", R"({"t":-0})", R"({"t":1,"t":1})"}) {
        CHECK(differential.check_reading<Numbered>(text, {}, {}, false) == "");
    }
    CHECK(differential.check_reading<Beside>(R"({"body":"","T":0,"t":0})") == "");
}

TEST_CASE("values that break a rule are not written") {
    const Differential differential(GENERATE(from_range(native_targets())));
    const auto sound = differential.reference().deserialize<Limited>(limited);
    const std::function<void(Limited&)> faults[] = {
        [](Limited& l) { l.i = -2; },    [](Limited& l) { l.f = 3; },
        [](Limited& l) { l.s = "abc"; }, [](Limited& l) { l.v.clear(); },
        [](Limited& l) { l.m["b"]; },    [](Limited& l) { l.q = 0; },
        [](Limited& l) { l.d = NAN; }};
    for (const auto& spoil : faults) {
        Limited spoilt = sound;
        spoil(spoilt);
        CHECK_FALSE(differential.tested().try_serialize(spoilt));
        CHECK(differential.check_writing(spoilt) == "");
    }
    for (const char* raw : {"", "[1", "1 2", "\"\xFF\"", "[ 1 ]"}) {
        CHECK(differential.check_writing(std::vector<RawJson>{{raw}}) == "");
    }
}

TEST_CASE("a deep variant by shape is fitted once at each level") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    for (const char* innermost : {R"(["a"])", "[true]"}) {
        std::string text = R"({"next":[],"end":)" + std::string(innermost) + '}';
        for (int level = 0; level < 150; ++level) {
            text.insert(0, R"({"next":[)").append(R"(],"end":["a"]})");
        }
        CHECK(differential.check_reading<Fork>(text) == "");
    }
}

TEST_CASE("an alternative that was tried in vain leaves nothing behind") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    for (const char* text :
         {R"([{"when":"soon","at":1,"text":"a"},{"when":"2020-01-01T00:00:00Z"}])",
          R"([{"more":[{"when":"soon","at":1,"text":"a"}]}])",
          R"([{"more":[{"when":"2020-01-01T00:00:00Z","at":1,"text":"a"}]}])",
          R"([{"more":[{"more":[],"a":1,"b":2}],"at":1,"text":"a"}])"}) {
        CAPTURE(text);
        CHECK(differential.check_reading<std::vector<Entry>>(text) == "");
        // A refusal that was still held would be taken for the cause of this error.
        CHECK(differential.tested().try_deserialize<std::vector<Entry>>(text));
        CHECK_THROWS_WITH(differential.reference().deserialize<Colourless>(R"("red")"),
                          contains("black"));
    }
}

TEST_CASE("an alternative that stays keeps its skipped members") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    std::variant<Cached, NotedEdit> kept = Cached{.cache = true};
    differential.tested().deserialize_into(R"({"text":"a","note":1,"at":1})", kept);
    CHECK(std::get<Cached>(kept).cache);
}

TEST_CASE("choosing by shape runs no converter") {
    const Differential differential(GENERATE(from_range(direct_backends())));
    using Either = std::variant<std::pair<Counted, int>, std::pair<int, std::string>>;
    counted_loads = 0;
    CHECK(differential.tested().deserialize<Either>(R"([1,"a"])").index() == 1);
    CHECK(counted_loads == 0);
    CHECK(differential.tested().deserialize<Either>("[1,2]").index() == 0);
    CHECK(counted_loads == 1);
}

TEST_CASE("long lists of integers are read alike wherever something unusual stands") {
    const Differential differential(GENERATE(from_range(native_targets())));
    for (const char* separator : {",", ", ", ",\n  "}) {
        for (const char* odd : {"0", "255", "256", "-1", "00", "01", "1.0", "1e2", "", " ", "1 1",
                                "99999999", "123456789", "7]", "1 "}) {
            for (std::size_t place = 10; place < 50; place += 3) {
                std::string text = "[1";
                for (std::size_t index = 1; index < 50; ++index) {
                    text.append(separator).append(index == place ? odd : std::to_string(index * 5));
                }
                CAPTURE(text += ']');
                CHECK(differential.check_reading<std::vector<std::uint8_t>>(text) == "");
                CHECK(differential.check_reading<std::vector<std::int64_t>>(read_in_place(text)) ==
                      "");
            }
        }
    }
}

TEST_CASE("reals of every size have core's digits, and in pretty text its spelling") {
    const Differential differential(GENERATE(from_range(native_targets())));
    std::mt19937 dice(1);
    std::vector<float> floats{0.0F, -0.0F};
    std::vector<double> doubles{0.0, -0.0};
    for (int exponent = -9; exponent < 23; ++exponent) {
        for (const double digits : {1.0, -1.5, 12.0, 1234567.0}) {
            doubles.push_back(digits * std::pow(10.0, exponent));
            floats.push_back(static_cast<float>(doubles.back()));
        }
    }
    for (std::uint32_t exponent = 105; exponent < 156; ++exponent) {
        for (int round = 0; round < 100; ++round) {
            const auto bits = static_cast<std::uint32_t>(dice() << round % 20) & 0x807FFFFFU;
            floats.push_back(std::bit_cast<float>(bits | exponent << 23U));
        }
    }
    CHECK(differential.check_writing(floats) == "");
    CHECK(differential.check_writing(doubles) == "");
    CHECK(differential.check_writing(Value::from(doubles)) == "");
    CHECK(differential.check_reading<std::vector<float>>(
              differential.reference().serialize(floats)) == "");

    // Beyond 2^24, core writes a float's exact value where its shortest digits lie midway.
    std::erase_if(floats, [](float value) { return std::abs(value) >= 0x1p24F; });
    const auto digits_of = [&](const JsonObjectSerializer& json) {
        return differential.reference().deserialize<std::vector<double>>(json.serialize(floats));
    };
    CHECK((digits_of(differential.tested()) == digits_of(differential.reference())));
}
