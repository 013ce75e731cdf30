// Rules on structs and enums.
#include "core/everywhere.hpp"
#include "core/mapped_types.hpp"

#include <boost/preprocessor/repetition/repeat.hpp>

namespace jsonplug::test {
namespace {

using namespace rule;

template <int Policy> struct Spelt {
    int user_id;
    int httpURLPath;
};
constexpr auto jsonplug_rules(For<Spelt<0>>) {
    return rules(camel_case);
}
constexpr auto jsonplug_rules(For<Spelt<1>>) {
    return rules(pascal_case);
}
constexpr auto jsonplug_rules(For<Spelt<2>>) {
    return rules(kebab_case);
}

struct Padded {
    std::int64_t id;
    std::int32_t count;
    std::int32_t hidden = 7;
};
BOOST_DESCRIBE_STRUCT(Padded, (), (id, count))
constexpr auto jsonplug_rules(For<Padded>) {
    return rules(field<&Padded::hidden>.skip());
}

struct Huge {
    std::array<double, 40'000> values;
    int secret = 0;
    const int fixed = 1;
    static constexpr auto jsonplug_rules(For<Huge>) {
        return rules(field<&Huge::secret>.skip(), field<&Huge::fixed>.skip());
    }
};

int next_port = 0;
struct Listener {
    int port = next_port;
    std::string name = std::to_string(next_port);
};
constexpr auto jsonplug_rules(For<Listener>) {
    return rules(all_defaulted);
}

struct User {
    int id;
    std::string name;
    const char* cache = "untouched";
    std::string key() const { return "userkey_" + std::to_string(id); }
};
constexpr auto jsonplug_rules(For<User>) {
    return rules(field<&User::id>.named("I\"D").alias("uid").alias("user"),
                 field<&User::cache>.skip(), computed<&User::key>("key"), refuse_unknown_keys);
}

struct Settings {
    int port = 8080;
    std::vector<std::string> hosts{"localhost"};
    std::optional<int> retries = 3;
    std::optional<int> plain = 4;
    std::optional<int> shown;
    std::string note;
    std::string label = "none";
};
constexpr auto jsonplug_rules(For<Settings>) {
    return rules(field<&Settings::port>.defaulted(),
                 field<&Settings::hosts>.defaulted().omit_empty(),
                 field<&Settings::retries>.defaulted(), field<&Settings::shown>.write_null(),
                 field<&Settings::note>.omit_empty(), field<&Settings::label>.omit_empty());
}

struct Open {
    int id;
    std::map<std::string, RawJson> rest;
};
constexpr auto jsonplug_rules(For<Open>) {
    return rules(field<&Open::rest>.unknown_keys());
}

struct Quoted {
    std::int64_t id;
    std::vector<std::optional<float>> prices;
};
constexpr auto jsonplug_rules(For<Quoted>) {
    return rules(field<&Quoted::id>.quoted(), field<&Quoted::prices>.quoted());
}

struct Padding {
    double padding = 0;
};
struct Base {
    int base_id = 0;
    std::string secret;
    int twice() const { return 2 * base_id; }
};
BOOST_DESCRIBE_STRUCT(Base, (), (base_id, secret))
constexpr auto jsonplug_rules(For<Base>) {
    return rules(camel_case, field<&Base::secret>.skip(), computed<&Base::twice>("twice"));
}

class Derived : public Padding, public Base {
public:
    int corner(std::size_t index) const { return corners_[index]; }

private:
    int corners_[2]{};
    BOOST_DESCRIBE_CLASS(Derived, (Base), (), (), (corners_))
};

#define WIDE_MEMBER(z, number, data) int m##number;
struct Wide {
    BOOST_PP_REPEAT(70, WIDE_MEMBER, )
};

struct WithRole {
    Role role;
};

enum class Level : std::uint8_t { low, high };
BOOST_DESCRIBE_ENUM(Level, low, high)
constexpr auto jsonplug_rules(For<Level>) {
    return rules(as_number);
}

enum class Colour { dark_red, sky_blue, other };
BOOST_DESCRIBE_ENUM(Colour, dark_red, sky_blue, other)
constexpr auto jsonplug_rules(For<Colour>) {
    return rules(kebab_case, enumerator(Colour::sky_blue, "BLUE"), fallback(Colour::other));
}

enum class Code : std::uint64_t { none = 0, top = UINT64_MAX };
constexpr auto jsonplug_rules(For<Code>) {
    return rules(as_number, enumerator(Code::top, "top"), fallback(Code::none));
}

} // namespace

TEST_CASE("a naming policy respells every member") {
    CHECK(write(Spelt<0>{1, 2}) == R"({"userId":1,"httpUrlPath":2})");
    CHECK(write(Spelt<1>{1, 2}) == R"({"UserId":1,"HttpUrlPath":2})");
    CHECK(write(Spelt<2>{1, 2}) == R"({"user-id":1,"http-url-path":2})");
    CHECK(write(Spelt<3>{1, 2}) == R"({"user_id":1,"httpURLPath":2})");
}

TEST_CASE("members are renamed, aliased, skipped and computed") {
    CHECK(write(User{42, "a"}) == R"({"I\"D":42,"name":"a","key":"userkey_42"})");
    const auto user = read<User>(R"({"key":[false],"user":7,"name":"b"})");
    CHECK(user.id == 7);
    CHECK(std::string_view(user.cache) == "untouched");
    CHECK(refusal<User>(R"({"uid":"7"})") == "type_mismatch /uid 1:8");
    CHECK(refusal<User>(R"({"cache":1})") == "unknown_key /cache 1:2");
    CHECK(refusal<User>(R"({"uid":1,"user":2})", {{.refuse_repeated_keys = true}}) ==
          "repeated_key /user 1:10");
}

TEST_CASE("writing omits only what absence restores") {
    CHECK(rewrite<Settings>("{}") ==
          R"({"port":8080,"hosts":["localhost"],"retries":3,"shown":null})");
    CHECK(write(Settings{1, {}, {}, {}, {}, "", ""}) ==
          R"({"port":1,"hosts":[],"retries":null,"shown":null})");
    CHECK(refusal<Everything>("{}") == "missing_field 1:2");
}

TEST_CASE("a member keeps the unknown keys") {
    CHECK(rewrite<Open>(R"({"z":[1, 2],"id":1,"a":1.50})") == R"({"id":1,"a":1.50,"z":[1, 2]})");
    CHECK(read<Open>(R"({"z":1,"id":1})", {{.refuse_unknown_keys = true}}).rest.size() == 1);
    CHECK(write_refusal(Open{1, {{"id", {"2"}}}}) == "repeated_key /id");
}

TEST_CASE("a positional struct is an array that may lack its optional end") {
    CHECK(rewrite<std::vector<Point>>("[[1,2],[3]]") == "[[1.0,2.0],[3.0,null]]");
    CHECK(read_error<Point>("[]").reason ==
          "wrong length: expected an array of 1 to 2 elements, found 0");
    CHECK(refusal<Point>("{}") == "type_mismatch 1:1");
}

TEST_CASE("quoted numbers follow the rules of bare ones") {
    CHECK(rewrite<Quoted>(R"({"id":"9007199254740993","prices":["0.1",2,null]})") ==
          R"({"id":"9007199254740993","prices":["0.1","2.0",null]})");
    CHECK(refusal<Quoted>(R"({"id":"1.5"})") == "not_an_integer /id 1:7");
    for (const std::string bad : {"", " 1", "+1", "01", "1x", "nan"}) {
        CHECK(refusal<Quoted>(R"({"id":")" + bad + "\"}") == "type_mismatch /id 1:7");
    }
}

TEST_CASE("a described class has the members and the rules of its bases") {
    const auto derived = read<Derived>(R"({"corners":[3,4],"baseId":5,"secret":"x"})");
    CHECK(derived.corner(1) == 4);
    CHECK(derived.secret.empty());
    CHECK(write(derived) == R"({"baseId":5,"corners":[3,4],"twice":10})");
}

TEST_CASE("required fields are tracked past the 64th") {
    const std::string whole = write(Wide{});
    for (const std::string name : {"m0", "m63", "m64", "m69"}) {
        std::string text = whole;
        text.replace(text.find('"' + name + '"') + 1, name.size(), "m1");
        CHECK(read_error<Wide>(text).reason == "missing field \"" + name + '"');
    }
}

TEST_CASE("an enum goes by name") {
    CHECK(read<WithRole>(R"({"role":"guest"})").role == Role::guest);
    CHECK(refusal<WithRole>(R"({"role":"owner"})") == "unknown_value /role 1:9");
    CHECK(read_error<WithRole>(R"({"role":"owner"})").reason ==
          R"(unknown name of 5 characters; expected "admin" or "guest")");
    CHECK(write_refusal(WithRole{static_cast<Role>(9)}) == "unknown_value /role");
    CHECK(rewrite<std::vector<Colour>>(R"(["dark-red","BLUE","sky-blue"])") ==
          R"(["dark-red","BLUE","other"])");
}

TEST_CASE("an enum goes by number on request") {
    CHECK(rewrite<std::vector<Level>>("[0,1]") == "[0,1]");
    CHECK(refusal<Level>(R"("top")") == "type_mismatch 1:1");
    CHECK(refusal<Level>("9") == "unknown_value 1:1");
    CHECK(write_refusal(std::vector{static_cast<Level>(9)}) == "unknown_value /0");
    CHECK(rewrite<std::vector<Code>>("[18446744073709551615,5]") == "[18446744073709551615,0]");
}

TEST_CASE("enums and integers serve as keys") {
    CHECK(rewrite<std::map<Role, int>>(R"({"guest":1,"admin":2})") == R"({"admin":2,"guest":1})");
    CHECK(rewrite<std::map<Level, int>>(R"({"1":1})") == R"({"1":1})");
    CHECK(rewrite<std::map<std::int8_t, int>>(R"({"-128":1})") == R"({"-128":1})");
    CHECK(refusal<std::map<Role, int>>(R"({"owner":1})") == "unknown_value /owner 1:2");
    CHECK(refusal<std::map<Level, int>>(R"({"2":1})") == "unknown_value /2 1:2");
    CHECK(refusal<std::map<std::int8_t, int>>(R"({"128":1})") == "out_of_range /128 1:2");
    CHECK(refusal<std::map<std::int8_t, int>>(R"({"01":1})") == "type_mismatch /01 1:2");
}

TEST_CASE("reading into an object leaves unmapped members alone, but not in reused elements") {
    for (const Serializer& json : all_backends()) {
        User user{1, "old", "mine"};
        json->deserialize_into(R"({"uid":2,"name":"new"})", user);
        CHECK(std::string_view(user.cache) == "mine");

        std::vector<User> users{user};
        json->deserialize_into(R"([{"uid":3,"name":"other"}])", users);
        CHECK(std::string_view(users.at(0).cache) == "untouched");

        std::vector<Derived> derived(1);
        derived[0].padding = 1;
        json->deserialize_into(R"([{"corners":[3,4],"baseId":5}])", derived);
        CHECK(derived.at(0).padding == 0);

        std::vector<Huge> huge(1);
        const std::string text = json->serialize(huge);
        huge[0].secret = 99;
        json->deserialize_into(text, huge);
        CHECK(huge.at(0).secret == 0);
        CHECK_FALSE(json->try_deserialize<Huge>("{}"));
    }
}

TEST_CASE("an unlisted member in the place of padding gets its initial value") {
    for (const Serializer& json : all_backends()) {
        json->deserialize<std::vector<int>>("[11,22,33,44]");
        CHECK(json->deserialize<std::vector<Padded>>(R"([{"id":1,"count":2}])").at(0).hidden == 7);
    }
}

TEST_CASE("an initialiser that is not constant runs for each read") {
    for (const int port : {80, 443}) {
        next_port = port;
        const auto listener = read<Listener>("{}");
        CHECK(listener.port == port);
        CHECK(listener.name == std::to_string(port));
    }
}

} // namespace jsonplug::test
