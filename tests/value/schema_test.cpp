// Each type's schema is put to python3-jsonschema, with documents that the reader has judged.
#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <jsonplug/object_id.hpp>

#include <boost/uuid/uuid.hpp>

#include <map>
#include <set>
#include <unordered_set>

namespace jsonplug::test {
namespace schemas {

using namespace rule;
namespace chrono = std::chrono;

struct Bounded {
    int percent = 0;
    std::uint8_t small = 0;
    double share = 0;
    float weight = 0;
    float any_float = 0;
    std::int16_t quoted = 0;
    std::string name;
    std::vector<int> list;
    std::map<std::string, bool> flags;
    std::optional<int> maybe;
};

constexpr auto jsonplug_rules(For<Bounded> /*type*/) {
    return rules(field<&Bounded::percent>.min(0).max(100), field<&Bounded::small>.min(2),
                 field<&Bounded::share>.min(-0.5).max(1), field<&Bounded::weight>.max(0.1),
                 field<&Bounded::quoted>.quoted().min(-1).max(255),
                 field<&Bounded::name>.min_size(1).max_size(2),
                 field<&Bounded::list>.min_size(1).max_size(2),
                 field<&Bounded::flags>.min_size(1).max_size(1), field<&Bounded::maybe>.max(2));
}

enum class Colour : std::uint8_t { red = 1, green = 2 };
enum class Code : std::int16_t { lost = -5, found = 2 };
enum class Access : std::uint8_t { read = 1, write = 2, share = 8 };
enum class Mask : std::uint8_t { low = 1, high = 4 };

constexpr auto jsonplug_rules(For<Code> /*type*/) {
    return rules(as_number, enumerator(Code::lost, "lost"), enumerator(Code::found, "found"));
}
constexpr auto jsonplug_rules(For<Access> /*type*/) {
    return rules(as_flags);
}
constexpr auto jsonplug_rules(For<Mask> /*type*/) {
    return rules(as_flags, as_number);
}

struct Keyed {
    std::map<std::uint8_t, int> small;
    std::map<std::int16_t, int> wide;
    std::map<std::uint64_t, int> widest;
    std::map<Colour, int> colours;
    std::map<Code, int> codes;
    std::map<chrono::sys_days, int> days;
    Access access{};
    Mask mask{};
};

struct Texts {
    chrono::sys_seconds second;
    chrono::sys_time<chrono::milliseconds> moment;
    chrono::sys_time<chrono::minutes> minute;
    chrono::sys_seconds lenient;
    chrono::local_seconds local;
    chrono::sys_seconds epoch;
    chrono::year_month_day day;
    boost::uuids::uuid id{};
    std::vector<std::byte> bytes;
    ObjectId object_id;
};

constexpr auto jsonplug_rules(For<Texts> /*type*/) {
    return rules(field<&Texts::lenient>.lenient_time(),
                 field<&Texts::epoch>.epoch<chrono::milliseconds>());
}

struct Disc {
    int radius = 0;
};
struct Bar {
    int length = 0;
    std::optional<std::string> label;
};

constexpr auto jsonplug_rules(For<Bar> /*type*/) {
    return rules(refuse_unknown_keys, constant_key("form", "bar"), constant_key("version", 2),
                 constant_key("solid", true));
}

using Numbered = std::variant<Disc, Bar>;
using Wrapped = std::variant<Bar, Disc, Unknown>;
using OpenNumbered = std::variant<Unknown, Disc>;

constexpr auto jsonplug_rules(For<Numbered> /*type*/) {
    return rules(tag("code"), alternative<Disc>(1), alternative<Bar>(-5));
}
constexpr auto jsonplug_rules(For<Wrapped> /*type*/) {
    return rules(tag_as_key);
}
constexpr auto jsonplug_rules(For<OpenNumbered> /*type*/) {
    return rules(tag("code"), alternative<Disc>(1));
}

struct Animal {
    virtual ~Animal() = default;
};
struct Dog : Animal {
    int legs = 0;
};
BOOST_DESCRIBE_STRUCT(Dog, (), (legs))

constexpr auto jsonplug_rules(For<Animal> /*type*/) {
    return rules(tag("type"), derived_class<Dog>("dog"));
}

struct Unions {
    std::vector<Numbered> numbered;
    std::vector<OpenNumbered> open;
    std::vector<Wrapped> wrapped;
    std::vector<std::variant<Disc, Bar, std::vector<int>, std::vector<std::string>, Colour>> shaped;
    std::unique_ptr<Animal> animal;
};

constexpr auto jsonplug_rules(For<Unions> /*type*/) {
    return rules(all_defaulted);
}

struct Habits {
    std::string user_name;
    int retries = 3;
    std::vector<int> ports{80, 443};
    Disc inner;
    std::variant<Disc, int> content;
};

constexpr auto jsonplug_rules(For<Habits> /*type*/) {
    return rules(described("How to connect"), ignore_key_case, refuse_unknown_keys,
                 field<&Habits::user_name>.named("user.name").alias("login").described("Who"),
                 field<&Habits::retries>.defaulted().null_as_default(),
                 field<&Habits::ports>.defaulted(), field<&Habits::inner>.flatten(),
                 field<&Habits::content>.tagged_by("kind").alias("body"));
}

class Window {
public:
    explicit Window(int id) : id_(id) {}
    int id() const { return id_; }

private:
    int id_;
};

constexpr auto jsonplug_rules(For<Window> /*type*/) {
    return rules(constructor<&Window::id>("id"), field<&Window::id>.min(1));
}

class Pane {
public:
    int width() const { return width_; }
    void set_width(int width) { width_ = width; }

private:
    int width_ = 640;
};

constexpr auto jsonplug_rules(For<Pane> /*type*/) {
    return rules(accessors<&Pane::width, &Pane::set_width>("width").defaulted());
}

struct Größe {
    int n = 0;
};

struct Tree {
    std::vector<Tree> branches;
};

struct Classes {
    std::vector<Window> windows;
    Pane pane;
    Größe size;
    Tree tree;
    std::map<std::uint8_t, bool> others;
};

constexpr auto jsonplug_rules(For<Classes> /*type*/) {
    return rules(field<&Classes::others>.unknown_keys());
}

struct Report {
    std::string_view title;
    std::span<const int> counts;
};

} // namespace schemas
} // namespace jsonplug::test

template <> struct jsonplug::Converter<jsonplug::test::schemas::Tree> {
    using Tree = test::schemas::Tree;
    static std::vector<Tree> to_json(const Tree& tree) { return tree.branches; }
    static Tree from_json(std::vector<Tree> branches) { return {std::move(branches)}; }
};

namespace jsonplug::test {
namespace {

using namespace schemas;

/// All documents that differ from a sample by one value, key or element.
class Neighbours {
public:
    Neighbours(Value sample, const char* further_values)
        : root_(std::move(sample)), values_(Value::parse(further_values).array()) {
        for (Value& value : Value::parse(R"([null, true, false, 0, 1, 2, 3, -5, 1.0, 1.5, 256, "",
                                             "x", "red", [], [1], ["x"], {}, {"radius": 1}])")) {
            values_.push_back(std::move(value));
        }
        note();
        vary(root_);
    }

    const std::unordered_set<std::string>& texts() const { return texts_; }

private:
    void note() { texts_.insert(root_.dump()); }

    /// Changes the part, notes the document, and takes the change back.
    template <class Change> void with(Value& part, Change change) {
        Value original = part;
        change();
        note();
        part = std::move(original);
    }

    void vary(Value& part) {
        for (const Value& value : values_) {
            with(part, [&] { part = value; });
        }
        for (std::ptrdiff_t i = 0; part.is_structured() && i < part.end() - part.begin(); ++i) {
            with(part, [&] { part.erase(part.begin() + i); });
            if (part.is_array()) {
                with(part, [&] { part.push_back(part.begin()[i]); });
            } else {
                vary_key(part, std::string((part.begin() + i).key()));
            }
            vary(part.begin()[i]);
        }
    }

    void vary_key(Value& object, const std::string& key) {
        std::vector<std::string> others{key, key + "x", "x" + key};
        std::ranges::transform(key, others[0].begin(), [](char c) {
            return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
        });
        for (const Value& value : values_) {
            if (value.is_string()) {
                others.push_back(value.string());
            }
        }
        for (const std::string& other : others) {
            const auto copy = [&] { object.emplace(other, object[key]); };
            with(object, copy);
            with(object, [&] {
                copy();
                object.erase(key);
            });
        }
    }

    Value root_;
    Array values_;
    std::unordered_set<std::string> texts_;
};

/// `cases` are pairs of a document and whether it is valid.
void check_validator_agrees(const Value& schema, const Value& cases) {
    const auto run = run_command(JSONPLUG_PYTHON " " +
                                     shell_word(JSONPLUG_SOURCE_DIR "/tests/core/check_schema.py"),
                                 Value(Object{{"schema", schema}, {"cases", cases}}).dump());
    INFO(run.err);
    CHECK(run.out == std::to_string(cases.size()) + " agree\n");
}

template <class T> void check_agreement(const char* sample, const char* further_values = "[]") {
    read<T>(sample);
    Value cases;
    std::size_t valid = 0;
    for (const Neighbours neighbours(Value::parse(sample), further_values);
         const std::string& text : neighbours.texts()) {
        const auto object = builtin().try_deserialize<T>(text, {.allow_near_misses = true});
        // No schema can refuse a tag that comes in two spellings.
        if (!object && object.error().code == ErrorCode::repeated_key) {
            continue;
        }
        // It has only the form that bytes are written in.
        if (text.find(R"("bytes":[)") != std::string::npos) {
            continue;
        }
        cases.push_back(Array{Value::parse(text), object.has_value()});
        // What is written must be valid too.
        if (object && valid++ % 8 == 0) {
            cases.push_back(Array{Value::from(*object), true});
        }
    }
    CHECK(valid > 20);
    CHECK(valid < cases.size() * 3 / 4);
    check_validator_agrees(schema_of<T>(), cases);
}

} // namespace

TEST_CASE("the schema has the bounds") {
    check_agreement<Bounded>(
        R"({"percent": 5, "small": 2, "share": 0.5, "weight": 0, "any_float": 1, "quoted": "7",
            "name": "a", "list": [1, 2], "flags": {"a": true}, "maybe": 1})",
        R"([-1, -0.5, -0.51, 0.1, 0.11, 100, 101, 255, 3.4028235e38, -3.41e38, "é😀", "abc",
            "-1", "-2", "-0", "255", "256", "07", "7.0", "7.5", [1, 2, 3]])");
}

TEST_CASE("the schema knows which keys a map's key type takes") {
    check_agreement<Keyed>(
        R"({"small": {"1": 1}, "wide": {"1": 1}, "widest": {"1": 1}, "colours": {"red": 1},
            "codes": {"2": 1}, "days": {"2024-02-29": 1}, "access": ["read"], "mask": 1})",
        R"(["-5", "-0", "0", "01", "1.0", "255", "256", "-32768", "-32769", "32767", "32768",
            "18446744073709551615", "18446744073709551616", "2023-02-29", "share", 4, 5, 6])");
}

TEST_CASE("the pattern of an integer key matches its range exactly") {
    Value cases;
    for (int number = -300; number <= 300; ++number) {
        const Value key = Object{{std::to_string(number), 0}};
        cases.push_back(Array{key, number >= -128 && number <= 127});
    }
    check_validator_agrees(schema_of<std::map<std::int8_t, int>>(), cases);
}

TEST_CASE("the schema takes a duration with units") {
    const Value cases = Value::parse(R"([[90, true], ["90s", true], ["-1h 30m", true],
        ["1.5min", true], ["90", false], ["s", false], ["1h ", false], [1.5, false]])");
    for (const Value& each : cases) {
        CHECK(builtin().try_deserialize<chrono::seconds>(each[0].dump()).has_value() == each[1]);
    }
    check_validator_agrees(schema_of<chrono::seconds>(), cases);
}

TEST_CASE("the schema has the forms of times, UUIDs and bytes") {
    check_agreement<Texts>(
        R"({"second": "2024-02-29T13:05:00Z", "moment": "2024-02-29T13:05:00.5Z",
            "minute": "2024-02-29T13:05:00Z", "lenient": "2024-02-29T13:05:00Z",
            "local": "2024-02-29T13:05:00", "epoch": 5000, "day": "2024-02-29", "bytes": "AQID",
            "id": "123e4567-e89b-12d3-a456-426614174000", "object_id": "507f1f77bcf86cd799439011"})",
        R"(["2024-02-29t13:05:07.000z", "2024-02-29 13:05:00.123-23:59", "2024-02-29T13:05:00.1234Z",
            "2024-02-29T13:05:00+0200", "2024-02-29T13:05:00+02", "2024-02-29T13:05:00",
            "2024-02-29T24:00:00Z", "2024-02-29T13:05:60Z", "2016-12-31T23:59:60Z",
            "2023-02-29T13:05:00Z", "2000-02-29", "1900-02-29", "2024-04-31", "2024-12-31", "AQ==",
            "AQ", "AR", "AQ=", "-_8", "A", "123E4567-E89B-12D3-A456-426614174000", -1000, 1500])");
    const Value properties = schema_of<Texts>()["$defs"]["Texts"]["properties"];
    CHECK(properties["second"]["format"] == "date-time");
    CHECK(properties["day"]["format"] == "date");
    CHECK(properties["id"]["format"] == "uuid");
    CHECK(properties["bytes"]["contentEncoding"] == "base64");
    CHECK_FALSE(properties["local"].contains("format"));
}

TEST_CASE("the schema has every kind of union") {
    const std::string bar = R"("form": "bar", "version": 2, "solid": true, "length": 1)";
    for (
        const std::string& sample : std::vector<std::string>{
            R"({"numbered": [{"code": 1, "radius": 1}, {"code": -5, )" + bar + "}]}",
            R"({"open": [{"code": 1, "radius": 1}, {"code": 9}], "animal": {"type": "dog", "legs": 4},
                 "wrapped": [{"Disc": {"radius": 1}}, {"Cone": 1}]})",
            R"({"shaped": [{"radius": 1}, [1, 2], "red", {)" + bar + "}]}"}) {
        check_agreement<Unions>(sample.c_str(), R"(["Bar", "Disc", "1", "dog"])");
    }
}

TEST_CASE("the schema has the habits of real APIs") {
    check_agreement<Habits>(
        R"({"user.name": "a", "retries": 1, "ports": [1], "radius": 1, "kind": "int", "content": 1})",
        R"(["LOGIN", "user-name", "Body", "Disc"])");
}

TEST_CASE("the schema has classes, and types that hold themselves") {
    check_agreement<Classes>(R"({"windows": [{"id": 1}], "pane": {"width": 1}, "size": {"n": 1},
                                 "tree": [[], [[]]], "7": true})",
                             R"(["255", "256"])");
    CHECK(schema_of<Größe>()["$ref"] == "#/$defs/Gr%C3%B6%C3%9Fe");
}

TEST_CASE("the schema has descriptions and defaults") {
    const Value habits = schema_of<Habits>()["$defs"]["Habits"];
    CHECK(habits["description"] == "How to connect");
    CHECK(habits["properties"]["user.name"]["description"] == "Who");
    CHECK_FALSE(habits["properties"]["user.name"].contains("default"));
    CHECK(habits["properties"]["retries"]["default"] == 3);
    CHECK(habits["properties"]["ports"]["default"] == Array{80, 443});
    CHECK(schema_of<Pane>().at_pointer("/$defs/Pane/properties/width/default") == 640);
}

TEST_CASE("a type that can only be written has the schema of what is written") {
    const std::vector counts{1, 2};
    check_validator_agrees(schema_of<Report>(),
                           Array{Array{Value::from(Report{"a", counts}), true},
                                 Array{Object{{"title", 1}, {"counts", Array()}}, false},
                                 Array{Object{{"title", "a"}, {"counts", Array{"x"}}}, false}});
}

} // namespace jsonplug::test
