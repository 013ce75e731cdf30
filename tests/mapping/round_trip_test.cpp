// What is written reads back equal or is refused, at a cost that follows the input's size.
#include "mapping/one_way.hpp"
#include "mapping/without_rules.hpp"

#include <jsonplug/formats.hpp>
#include <jsonplug/schema.hpp>

#include <forward_list>
#include <list>
#include <map>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace jsonplug::test {

constexpr auto jsonplug_rules(For<Login>) {
    return rule::field<&Login::password>.skip();
}

namespace {

using namespace rule;
namespace chrono = std::chrono;

struct Appliance {
    virtual ~Appliance() = default;
    int id = 1;
};
BOOST_DESCRIBE_STRUCT(Appliance, (), (id))
struct Oven : Appliance {
    int heat = 2;
    std::string forgotten;
};
BOOST_DESCRIBE_STRUCT(Oven, (Appliance), (heat))

struct Machine {
    virtual ~Machine() = default;
};
struct Press : virtual Machine {
    int pages = 0;
};
BOOST_DESCRIBE_STRUCT(Press, (Machine), (pages))
constexpr auto jsonplug_rules(For<Machine>) {
    return rules(tag("type"), derived_class<Press>("press"));
}

struct Stay {
    int first = 1;
    int last = 0;
    bool is_in_order() const { return first <= last; }
};
constexpr auto jsonplug_rules(For<Stay>) {
    return rules(checked_by<&Stay::is_in_order>);
}
struct Trip {
    Stay stay;
};
constexpr auto jsonplug_rules(For<Trip>) {
    return rules(all_defaulted);
}
struct Tidied {
    int count = 0;
    void tidy() { count = std::abs(count); }
};
constexpr auto jsonplug_rules(For<Tidied>) {
    return rules(checked_by<&Tidied::tidy>);
}

enum class Level { unknown, low, fatal = 1000 };
constexpr auto jsonplug_rules(For<Level>) {
    return rules(as_number, fallback(Level::unknown));
}
enum class Reply { other, ok = 200, not_found = 404 };
constexpr auto jsonplug_rules(For<Reply>) {
    return rules(enumerator(Reply::ok, "OK"), fallback(Reply::other));
}

class Socket {
public:
    explicit Socket(std::uint16_t port) : port_(port) {}
    int port() const { return port_; }
    double hops() const { return hops_; }
    void set_hops(std::uint8_t hops) { hops_ = hops; }

private:
    std::uint16_t port_;
    std::uint8_t hops_ = 0;
};
constexpr auto jsonplug_rules(For<Socket>) {
    return rules(constructor<&Socket::port>(), accessors<&Socket::hops, &Socket::set_hops>());
}
struct Shade {
    static int to_json(std::uint8_t shade) { return shade; }
    static std::uint8_t from_json(std::uint8_t shade) { return shade; }
};
struct Pixel {
    std::uint8_t grey;
};
constexpr auto jsonplug_rules(For<Pixel>) {
    return rules(field<&Pixel::grey>.converted<Shade>());
}

struct Deposit {
    int amount;
};
struct Withdrawal {
    int amount;
};
struct Transfer {
    double amount;
    std::optional<std::string> to;
};
using Either = std::variant<Withdrawal, Deposit>;
constexpr auto jsonplug_rules(For<Either>) {
    return rules(interchangeable);
}

template <class First, class Second> std::string written_after(Second second) {
    return written(std::variant<First, Second>(std::in_place_index<1>, std::move(second)));
}

int initialiser_runs = 0;
std::vector<int> counted() {
    return {++initialiser_runs};
}
struct Defaults {
    std::vector<int> a = counted(), b = counted(), c = counted(), d = counted();
};
constexpr auto jsonplug_rules(For<Defaults>) {
    return rules(all_defaulted);
}

struct OneBucket {
    std::size_t operator()(int /*key*/) const { return 0; }
};

std::string numbers(int count, std::string_view before, std::string_view after) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text.append(number == 0 ? "" : ",").append(before);
        text.append(std::to_string(number)).append(after);
    }
    return text;
}

enum class Sky { empty, clear, has_value };

} // namespace

TEST_CASE("an enumerator may have the name of a container's function") {
    CHECK(rewrite<std::vector<Sky>>(R"(["empty","clear"])") == R"(["empty","clear"])");
}

TEST_CASE("an object is never written in part") {
    const Oven oven;
    CHECK(written(Appliance()) == R"({"id":1})");
    CHECK(written<Appliance>(oven) == "unknown_value");
    CHECK(written(std::vector{std::cref<Appliance>(oven)}) == "unknown_value /0");
    CHECK(written(oven) == "config");
    CHECK(written(std::array{'a', '\0', 'b'}) == "invalid_value");
    CHECK(written(std::map<std::array<char, 2>, int>{{{'\0', 'b'}, 1}}) == "invalid_value");
}

TEST_CASE("a listed class may have its base as a virtual one") {
    const std::string text = R"({"type":"press","pages":3})";
    CHECK(rewrite<std::unique_ptr<Machine>>(text) == text);
    CHECK(rewrite<std::shared_ptr<Machine>>(text) == text);
}

TEST_CASE("a check of a const object also holds on writing, but not for a schema's default") {
    CHECK(write(Stay{1, 2}) == R"({"first":1,"last":2})");
    CHECK(write_refusal(Trip()) == "invalid_value /stay");
    CHECK(schema_of<Trip>()["$defs"]["Trip"]["properties"]["stay"]["default"]["first"] == 1);
    CHECK(thrown_by([] { Value::from(Trip()); }).path == "/stay");
    CHECK(written(Tidied{-1}) == R"({"count":-1})");
}

TEST_CASE("a fallback takes all that is unknown, and no enumerator") {
    CHECK(rewrite<std::vector<Level>>("[1,7,1000]") == "[1,0,1000]");
    CHECK(rewrite<std::vector<Reply>>(R"(["OK","not_found","new"])") ==
          R"(["OK","not_found","other"])");
}

TEST_CASE("a number must fit the parameter that takes it") {
    CHECK(rewrite<Socket>(R"({"port":65535,"hops":255})") == R"({"port":65535,"hops":255.0})");
    for (const char* text : {R"({"port":70000,"hops":1})", R"({"port":-1,"hops":1})",
                             R"({"port":1,"hops":256})", R"({"port":1,"hops":1.5})"}) {
        CHECK(read_error<Socket>(text).code == ErrorCode::out_of_range);
    }
    CHECK(read_error<Pixel>(R"({"grey":256})").code == ErrorCode::out_of_range);
}

TEST_CASE("an alternative that could never be read back is not written") {
    CHECK(written_after<Deposit>(Withdrawal{5}) == "invalid_value");
    CHECK(written_after<Transfer>(Deposit{5}) == "invalid_value");
    CHECK(written_after<std::map<std::string, int>>(Deposit{5}) == "invalid_value");
    CHECK(written_after<chrono::seconds>(chrono::milliseconds(5)) == "invalid_value");
    CHECK(written_after<std::string>(Reply::ok) == "invalid_value");
    CHECK(written_after<std::vector<int>>(std::list{1}) == "invalid_value");
    using Entry = std::variant<Deposit, Withdrawal>;
    CHECK(write(Entry(Deposit{5})) == R"({"amount":5})");
    CHECK_THAT(builtin().try_serialize(Entry(Withdrawal{5})).error().reason,
               contains("Withdrawal would read back as") && contains("a tag"));
}

TEST_CASE("an alternative is written if some of its values read back, or if that does not matter") {
    CHECK(written_after<Deposit>(Transfer{0.5, {}}) == R"({"amount":0.5})");
    CHECK(written_after<std::int64_t>(5) == "5");
    CHECK(written_after<std::string_view>(Reply::ok) == R"("OK")");
    CHECK(written(Either(Deposit{5})) == R"({"amount":5})");

    using Content = std::map<std::string, std::variant<std::string, std::vector<std::byte>>>;
    const Content content{{"a", std::vector<std::byte>(3)}};
    const auto cbor = load_format("cbor", {});
    CHECK(cbor->deserialize<Content>(cbor->serialize(content)) == content);
    CHECK(written(content) == "invalid_value /a");
}

TEST_CASE("a type whose rules one source file does not see is refused in all") {
    const Login login{"ann", "secret"};
    CHECK(thrown_by([&] { builtin().serialize(login); }).code == ErrorCode::config);
    CHECK(thrown_by([&] { write_without_rules(login); }).code == ErrorCode::config);
}

TEST_CASE("the missing members of one object share one run of the initialisers") {
    type_of<Defaults>();
    for (const Serializer& json : all_backends()) {
        std::array<Defaults, 2> both;
        initialiser_runs = 0;
        json->deserialize_into(R"([{"b":[0]},{"d":[0]}])", both);
        CHECK(builtin().serialize(both) ==
              R"([{"a":[1],"b":[0],"c":[3],"d":[4]},{"a":[5],"b":[6],"c":[7],"d":[0]}])");
        json->deserialize_into(R"({"a":[],"b":[],"c":[]})", both[0]);
        CHECK(both[0].d == std::vector{12});
    }
}

TEST_CASE("a long singly linked list keeps its order") {
    std::vector<int> expected(30'000);
    std::iota(expected.begin(), expected.end(), 0);
    for (const Serializer& json : all_backends()) {
        std::forward_list<int> list{7};
        json->deserialize_into("[" + numbers(30'000, "", "") + "]", list);
        CHECK(std::ranges::equal(list, expected));
    }
}

TEST_CASE("a hash table takes only so many keys in one bucket") {
    using Map = std::unordered_map<int, int, OneBucket>;
    CHECK(builtin().deserialize<Map>("{" + numbers(256, "\"", "\":0") + "}").size() == 256);
    CHECK(read_error<Map>("{" + numbers(257, "\"", "\":0") + "}").code == ErrorCode::too_large);
    CHECK(read_error<std::unordered_set<int, OneBucket>>("[" + numbers(257, "", "") + "]").code ==
          ErrorCode::too_large);
}

TEST_CASE("a schema tells a limit in bytes, and takes base64 without a capture in its loop") {
    CHECK(schema_of<std::array<char, 3>>()["description"] == "At most 3 bytes of UTF-8");
    CHECK(schema_of<std::vector<std::byte>>()["pattern"].string().starts_with("^(?:"));
}

} // namespace jsonplug::test
