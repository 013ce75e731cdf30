// Enums, the habits of real APIs, validation, and where rules and converters may stand.
#include "mapping/one_way.hpp"

#include <map>

namespace bank {
struct Secret {
    int number;
    int pin;
};
} // namespace bank

constexpr auto jsonplug_rules(jsonplug::For<bank::Secret>) {
    return jsonplug::rule::field<&bank::Secret::pin>.skip();
}

namespace {

struct Kilograms {
    int grams;
};
struct Ounces {
    int grams;
};

} // namespace

template <> struct jsonplug::Converter<Kilograms> {
    static Kilograms from_json(int kilograms) { return {kilograms * 1000}; }
};
template <> struct jsonplug::Converter<Ounces> {
    static int to_json(const Ounces& weight) { return weight.grams / 28; }
};

namespace jsonplug::test {
namespace {

using namespace rule;
namespace chrono = std::chrono;

enum class Status { lost = -128, in_stock = 0, sold_out, last = 255, bit = 4096, far = 300 };
enum Unscoped { red, green };

enum class Http : std::uint16_t { ok = 200, not_found = 404, other = 599 };
constexpr auto jsonplug_rules(For<Http>) {
    return rules(names_between(100, 599), kebab_case, enumerator(Http::ok, "OK"),
                 fallback(Http::other));
}

enum class Listed { shown, hidden };
constexpr auto jsonplug_rules(For<Listed>) {
    return rules(enumerator(Listed::shown, "shown"));
}

enum class Access : std::uint64_t { read = 1, write = 2, both = 3, root = 1ULL << 63U };
constexpr auto jsonplug_rules(For<Access>) {
    return rules(as_flags);
}
enum class Mask : std::uint8_t { a = 1, b = 4 };
BOOST_DESCRIBE_ENUM(Mask, a, b)
constexpr auto jsonplug_rules(For<Mask>) {
    return rules(as_flags, as_number);
}

struct YesOrNo {
    static std::string_view to_json(bool truth) { return truth ? "yes" : "no"; }
    static bool from_json(std::string_view text) { return text == "yes"; }
};

struct Habits {
    int retries = 3;
    std::vector<int> ids;
    std::optional<bool> agreed;
    std::optional<chrono::sys_seconds> sent;
    std::optional<chrono::sys_time<chrono::microseconds>> seen;
    std::vector<chrono::sys_seconds> logged;
};
constexpr auto jsonplug_rules(For<Habits>) {
    return rules(ignore_key_case, field<&Habits::retries>.defaulted().null_as_default(),
                 field<&Habits::ids>.omit_empty().null_as_default(),
                 field<&Habits::agreed>.converted<YesOrNo>(),
                 field<&Habits::sent>.epoch<chrono::milliseconds>(),
                 field<&Habits::seen>.epoch<chrono::seconds>().quoted(),
                 field<&Habits::logged>.lenient_time().omit_empty());
}

struct Limited {
    std::uint8_t age = 1;
    float share = 0;
    std::optional<std::string> name;
    std::vector<int> scores{0};
    std::map<std::string, int> extras;
    chrono::seconds wait{1};

    void validate() const {
        if (age == 99 && !name) {
            throw ConversionError("the oldest need a name");
        }
    }
};
constexpr auto jsonplug_rules(For<Limited>) {
    return rules(all_defaulted, checked_by<&Limited::validate>,
                 field<&Limited::age>.min(0.5).max(1000), field<&Limited::share>.min(-1).max(0.1),
                 field<&Limited::name>.min_size(1).max_size(2),
                 field<&Limited::scores>.min_size(1).max_size(2).min(-5),
                 field<&Limited::extras>.max_size(1), field<&Limited::wait>.min(1));
}

} // namespace

TEST_CASE("an enum has its names without a macro, from -128 to 255 and for single bits") {
    const std::string text = R"(["lost","in_stock","sold_out","last","bit"])";
    CHECK(rewrite<std::vector<Status>>(text) == text);
    CHECK(write_refusal(Status::far) == "unknown_value");
    CHECK(write(green) == R"("green")");
    CHECK(rewrite<std::vector<Http>>(R"(["OK","not-found","teapot"])") ==
          R"(["OK","not-found","other"])");
}

TEST_CASE("an enum whose rules list its names has no others") {
    CHECK(refusal<Listed>(R"("hidden")") == "unknown_value 1:1");
}

TEST_CASE("a set of flags is an array of names, or a sum") {
    CHECK(rewrite<Access>(R"(["root","both"])") == R"(["read","write","root"])");
    CHECK(write(Access{}) == "[]");
    CHECK(write_refusal(Access{5}) == "unknown_value /1");
    CHECK(rewrite<std::vector<Mask>>("[0,5]") == "[0,5]");
    CHECK(refusal<Mask>("3") == "unknown_value 1:1");
}

TEST_CASE("null may read as a missing key, and keys in any case") {
    CHECK(rewrite<Habits>(R"({"RETRIES":null,"Ids":null})") == R"({"retries":3})");
    CHECK(refusal<Habits>(R"({"ids":[],"IDS":[]})", {{.refuse_repeated_keys = true}}) ==
          "repeated_key /IDS 1:11");
}

TEST_CASE("a member may have a converter of its own") {
    CHECK(rewrite<Habits>(R"({"agreed":"yes"})") == R"({"retries":3,"agreed":"yes"})");
}

TEST_CASE("a time may be a count since 1970, which is never cut") {
    const std::string text = R"({"retries":3,"sent":-2000,"seen":"5"})";
    CHECK(rewrite<Habits>(text) == text);
    CHECK(read<Habits>(text).seen->time_since_epoch() == chrono::seconds(5));
    CHECK(refusal<Habits>(R"({"sent":1500})") == "invalid_value /sent 1:9");
    CHECK(refusal<Habits>(R"({"seen":9223372036854775807})") == "out_of_range /seen 1:9");
    Habits habits;
    habits.seen.emplace(chrono::microseconds(1));
    CHECK(write_refusal(habits) == "invalid_value /seen");
}

TEST_CASE("a lenient time takes more forms of zone, and is cut") {
    CHECK(rewrite<Habits>(R"({"logged":["2024-01-01T02:00:00.9999999999+0200",)"
                          R"("1969-12-31T21:59:59.5-02"]})") ==
          R"({"retries":3,"logged":["2024-01-01T00:00:00Z","1969-12-31T23:59:59Z"]})");
    CHECK(refusal<chrono::sys_seconds>(R"("2024-01-01T02:00:00+0200")") == "invalid_value 1:1");
}

TEST_CASE("second 60 can only end a month in UTC") {
    CHECK(rewrite<chrono::sys_seconds>(R"("1990-12-31T15:59:60-08:00")") ==
          R"("1991-01-01T00:00:00Z")");
    for (const char* bad : {R"("2024-01-31T12:30:60Z")", R"("2016-12-31T23:59:60+01:00")",
                            R"("2016-12-30T23:59:60Z")"}) {
        CHECK(refusal<chrono::sys_seconds>(bad) == "invalid_value 1:1");
    }
}

TEST_CASE("the first and the last time of a type are read and written") {
    using Time = chrono::sys_time<chrono::nanoseconds>;
    CHECK(write(Time::min()) == R"("1677-09-21T00:12:43.145224192Z")");
    CHECK(write(Time::max()) == R"("2262-04-11T23:47:16.854775807Z")");
    CHECK(refusal<Time>(R"("1677-09-21T00:12:43.145224191Z")") == "out_of_range 1:1");
    CHECK(write(chrono::sys_time<chrono::hours>(chrono::hours(-1))) == R"("1969-12-31T23:00:00Z")");
}

TEST_CASE("bounds hold on reading and on writing") {
    const std::string text =
        R"({"age":255,"share":0.1,"name":"éé","scores":[-5,9],"extras":{"a":1},"wait":1})";
    CHECK(rewrite<Limited>(text) == text);
    CHECK(stays_on_fast_path<Limited>(text));
    const std::pair<const char*, const char*> cases[] = {
        {R"({"age":0})", "out_of_range /age"},
        {R"({"share":0.11})", "out_of_range /share"},
        {R"({"name":""})", "wrong_length /name"},
        {R"({"name":"abc"})", "wrong_length /name"},
        {R"({"scores":[]})", "wrong_length /scores"},
        {R"({"scores":[1,2,3)", "wrong_length /scores"},
        {R"({"scores":[-6]})", "out_of_range /scores/0"},
        {R"({"extras":{"a":1,"b":2}})", "wrong_length /extras"},
        {R"({"wait":0})", "out_of_range /wait"},
    };
    for (const auto& [input, expected] : cases) {
        CHECK_THAT(refusal<Limited>(input), contains(expected));
    }
    Limited limited;
    limited.age = 0;
    CHECK(write_refusal(limited) == "out_of_range /age");
}

TEST_CASE("a check runs once its struct is read") {
    const Error error = read_error<std::vector<Limited>>(R"([{},{"age":99}])");
    CHECK(error.reason == "the oldest need a name");
    CHECK(error.path == "/1");
}

TEST_CASE("rules in the global namespace count, and so does a single rule") {
    CHECK(write(bank::Secret{7, 1234}) == R"({"number":7})");
}

TEST_CASE("a converter may go one way only") {
    CHECK(builtin().deserialize<std::vector<Kilograms>>("[3]").at(0).grams == 3000);
    CHECK(written(std::vector{Ounces{56}}) == "[2]");

    const std::vector<Kilograms> weights(1);
    CHECK(builtin().try_serialize(type_of<std::vector<Kilograms>>(), &weights).error().code ==
          ErrorCode::config);
    CHECK_THAT(builtin().try_deserialize("[2]", type_of<std::vector<Ounces>>()).error().reason,
               contains("can only be written, because it holds") && contains("Ounces"));
}

} // namespace jsonplug::test
