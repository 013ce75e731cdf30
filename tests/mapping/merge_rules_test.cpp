// What merge_into makes of immutable, secret and flattened members.
#include "core/everywhere.hpp"

#include <map>

namespace jsonplug::test {
namespace {

using namespace rule;

struct Pet {
    Pet() = default;
    Pet(const Pet&) = delete;
    Pet& operator=(const Pet&) = delete;
    virtual ~Pet() = default;
};
struct PetCat : Pet {
    int lives = 9;
};
struct PetDog : Pet {
    int tricks = 0;
};
BOOST_DESCRIBE_STRUCT(Pet, (), ())
BOOST_DESCRIBE_STRUCT(PetCat, (Pet), (lives))
BOOST_DESCRIBE_STRUCT(PetDog, (Pet), (tricks))
constexpr auto jsonplug_rules(For<Pet>) {
    return rules(tag("kind"), derived_class<PetCat>("cat"), derived_class<PetDog>("dog"));
}

struct Memo {
    std::string title;
};

struct Household {
    std::unique_ptr<Pet> pet;
    int number = 1;
};
constexpr auto jsonplug_rules(For<Household>) {
    return rules(field<&Household::number>.immutable());
}

struct Owner {
    int id = 0;
    std::string name{};
};
constexpr auto jsonplug_rules(For<Owner>) {
    return rules(all_defaulted, field<&Owner::id>.immutable());
}

class Coin {
public:
    Coin(int year, double worth) : year_(year), worth_(worth) {}
    int year() const { return year_; }
    double worth() const { return worth_; }

private:
    int year_;
    double worth_;
};
constexpr auto jsonplug_rules(For<Coin>) {
    return rules(constructor<&Coin::year, &Coin::worth>(), field<&Coin::year>.immutable(),
                 field<&Coin::worth>.decimals(1));
}

struct Purse {
    int count = 1;
    Owner owner{};
    Coin coin{1999, 0.125};
    std::map<std::string, Owner> heirs{};
    std::map<std::string, int> codes{};
};
constexpr auto jsonplug_rules(For<Purse>) {
    return rules(field<&Purse::owner>.defaulted(), field<&Purse::codes>.secret());
}

struct Disc {
    int radius = 0;
};
struct Bar {
    int length = 0;
};
using Form = std::variant<Disc, Bar>;
constexpr auto jsonplug_rules(For<Form>) {
    return rules(tag("type"));
}
struct Spot {
    int x = 0;
    int y = 0;
};
struct Mark {
    Form form{};
    std::optional<Spot> spot{};
};
constexpr auto jsonplug_rules(For<Mark>) {
    return rules(refuse_unknown_keys, field<&Mark::form>.flatten(), field<&Mark::spot>.flatten());
}

struct Deed {
    std::variant<Disc, Owner> holder{};
};
constexpr auto jsonplug_rules(For<Deed>) {
    return rules(field<&Deed::holder>.tagged_by("kind"));
}

} // namespace

TEST_CASE("a patch that may be refused changes a pointer's class, or else nothing") {
    Household home{std::make_unique<PetCat>()};
    CHECK_FALSE(builtin().try_merge_into(R"({"pet":{"kind":"dog","tricks":2},"number":2})", home));
    CHECK(builtin().serialize(home) == R"({"pet":{"kind":"cat","lives":9},"number":1})");
    builtin().merge_into(R"({"pet":{"kind":"dog","tricks":2},"number":1})", home);
    CHECK(builtin().serialize(home) == R"({"pet":{"kind":"dog","tricks":2},"number":1})");
}

TEST_CASE("a patch may repeat an immutable member, but not change it") {
    Purse purse{.owner = {.id = 7}};
    const auto refused_at = [&](std::string_view patch) {
        const std::string before = builtin().serialize(purse);
        const Result<void> status = builtin().try_merge_into(patch, purse);
        CHECK((status || builtin().serialize(purse) == before));
        return status ? "nowhere" : status.error().path;
    };
    CHECK(refused_at(R"({"count": 2, "owner": {"id": 8}})") == "/owner/id");
    CHECK(refused_at(R"({"count": 2, "owner": {"id": null}})") == "/owner/id");
    CHECK(refused_at(R"({"count": 2, "owner": null})") == "/owner/id");
    CHECK(refused_at(R"({"count": 2, "coin": {"year": 2000}})") == "/coin/year");
    CHECK(refused_at(R"({"owner": {"id": 7, "name": "a"}, "coin": {"year": 1999}})") == "nowhere");
    CHECK(purse.owner.name == "a");
    CHECK(purse.coin.worth() == 0.125);
    CHECK(refused_at(R"({"heirs": {"ann": {"id": 1}}})") == "nowhere");
    CHECK(refused_at(R"({"heirs": {"ann": {"id": 2}}})") == "/heirs/ann/id");
    CHECK(refused_at(R"({"codes": {"hunter2": "a"}})") == "/codes");
}

TEST_CASE("beside a tag, only the alternative that was held has immutable members") {
    Deed deed;
    REQUIRE(builtin().try_merge_into(R"({"kind": "Owner", "holder": {"id": 3}})", deed));
    CHECK(std::get<Owner>(deed.holder).id == 3);
    CHECK(builtin()
              .try_merge_into(R"({"kind": "Disc", "holder": {"id": 4, "radius": 1}})", deed)
              .error()
              .path == "/holder/id");
}

TEST_CASE("a patch changes the keys of a flattened optional or variant") {
    Mark mark;
    const auto merged = [&](std::string_view patch) {
        const Result<void> status = builtin().try_merge_into(patch, mark);
        return status ? builtin().serialize(mark) : summary(status.error());
    };
    CHECK(merged(R"({"radius": 2, "x": 1, "y": 2})") ==
          R"({"type":"Disc","radius":2,"x":1,"y":2})");
    CHECK(merged(R"({"length": 3})") == "unknown_key /length");
    CHECK(merged(R"({"x": null})") == "missing_field");
    CHECK(merged(R"({"type": "Bar", "length": 3, "y": 4})") ==
          R"({"type":"Bar","length":3,"x":1,"y":4})");
    CHECK(merged(R"({"x": null, "y": null})") == R"({"type":"Bar","length":3})");
}

TEST_CASE("a patch that nearly names a required member is refused") {
    Memo memo{"old"};
    CHECK(builtin().try_merge_into(R"({"Title":"new"})", memo).error().code ==
          ErrorCode::unknown_key);
    builtin().merge_into(R"({"Title":"new"})", memo, {.allow_near_misses = true});
    CHECK(memo.title == "old");
}

} // namespace jsonplug::test
