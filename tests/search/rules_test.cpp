#include "search/library.hpp"
#include "support/catch.hpp"

#include <jsonplug/document.hpp>

#include <boost/describe/class.hpp>

#include <chrono>

// The mapping's rules in rows.
namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;
using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

/// A server with the one index `row`.
struct Rows {
    explicit Rows(std::initializer_list<std::string_view> columns)
        : server(LocalServer::real_time_index("row", columns)) {}

    template <class T> Query<T> all() const { return session.query<T>("row"); }
    template <class T> std::uint64_t count(const Condition<T>& condition) const {
        return all<T>().where(condition).count();
    }
    Texts column(std::string_view name) {
        return column_of(session, Statement("SELECT ? FROM row ORDER BY id ASC", Identifier{name}));
    }

    LocalServer server;
    Session session{Store(options_for(server.endpoint()))};
};

struct Address {
    std::string city;
    std::uint32_t zip = 0;
    bool operator==(const Address&) const = default;
};

struct Office {
    Address address;
    int floor = 0;
    bool operator==(const Office&) const = default;
};

constexpr auto jsonplug_rules(For<Office> /*type*/) {
    return rule::rules(rule::field<&Office::address>.flatten(),
                       rule::constant_key("kind", "office"));
}

struct Shop {
    std::uint64_t id = 0;
    Address address;
    Office office;
    bool operator==(const Shop&) const = default;
};

constexpr auto jsonplug_rules(For<Shop> /*type*/) {
    return rule::rules(rule::field<&Shop::address>.flatten(), rule::constant_key("version", 2));
}

TEST_CASE("flattened members and constants are columns, and keys in JSON") {
    Rows rows{"rt_field = city", "rt_attr_string = city", "rt_attr_uint = zip",
              "rt_attr_json = office", "rt_attr_uint = version"};
    const Shop shop{1, {"Oslo", 150}, {{"Bergen", 5003}, 4}};
    rows.session.save(shop, "row");
    CHECK(rows.all<Shop>().first() == shop);
    CHECK(rows.column("version") == Texts{"2"});

    const auto address = field(&Shop::address);
    CHECK(rows.count(address[&Address::city] == "Oslo" && address[&Address::zip] == 150) == 1);
    CHECK(rows.count(field(&Shop::office)[&Office::address][&Address::zip] == 5003) == 1);
    CHECK(rows.count(field<Shop>("version") == 2 && field(&Shop::id) == 1) == 1);
    CHECK(rows.all<Shop>()
              .match_in(address[&Address::city], "oslo")
              .update(set(address[&Address::zip], 151)) == 1);
    CHECK_THAT(error_of([&] { rows.count(address == shop.address); }).what(),
               contains("flattened"));
    CHECK(error_of([&] { rows.all<Shop>().update(set(field<Shop>("version"), 3)); }).path ==
          "/version");

    rows.session.execute(Statement("UPDATE row SET version=3 WHERE id=1"));
    CHECK(error_of([&] { rows.all<Shop>().first(); }).path == "/version");
}

/// It has no default constructor, and cannot be assigned.
class Account {
public:
    Account(std::string name, std::uint64_t number) : id(number), name_(std::move(name)) {
        if (name_.empty()) {
            throw ConversionError("an account needs a name");
        }
    }

    const std::string& name() const { return name_; }
    const std::vector<std::uint32_t>& groups() const { return groups_; }
    void set_groups(std::vector<std::uint32_t> groups) { groups_ = std::move(groups); }

    const std::uint64_t id;

private:
    std::string name_;
    std::vector<std::uint32_t> groups_;
};

constexpr auto jsonplug_rules(For<Account> /*type*/) {
    return rule::rules(rule::constructor<&Account::name, &Account::id>("name", "id"),
                       rule::accessors<&Account::groups, &Account::set_groups>("groups"));
}

TEST_CASE("a class with a constructor and accessors is a row") {
    Rows rows{"rt_field = name", "rt_attr_string = name", "rt_attr_multi = groups"};
    Account ada("Ada", 7);
    ada.set_groups({1, 2});
    rows.session.save(ada, "row");
    rows.session.save(Account("Bob", 8), "row");

    const Account found = rows.session.find<Account>(7, "row").value();
    CHECK((found.name() == "Ada" && found.id == 7 && found.groups() == ada.groups()));
    CHECK(rows.count(field(&Account::id) == 8 && field<Account>("name") == "Bob") == 1);
    CHECK(rows.count(field<Account>("groups").contains(2)) == 1);
    CHECK(rows.all<Account>().update(set(field<Account>("groups"), std::vector{3})) == 2);
    CHECK(rows.all<Account>().for_each([](Account&& each) { CHECK(each.groups().at(0) == 3); }) ==
          2);

    rows.session.execute(Statement("INSERT INTO row (id) VALUES (9)"));
    const SearchError error = error_of([&] { rows.all<Account>().fetch(); });
    CHECK(error.code == Code::bad_row);
    CHECK_THAT(error.what(), contains("document 9: an account needs a name"));
}

struct InCents {
    static std::int64_t to_json(std::int64_t euros) { return euros * 100; }
    static std::int64_t from_json(std::int64_t cents) { return cents / 100; }
};

struct Offer {
    std::uint64_t id = 0;
    std::string title = "x";
    std::uint32_t stars = 1;
    std::int64_t price = 0;
    std::vector<std::int64_t> steps{};
    std::chrono::sys_time<std::chrono::milliseconds> made{};

    void validate() const {
        if (price < 0) {
            throw ConversionError("the price is negative");
        }
    }
    bool operator==(const Offer&) const = default;
};

constexpr auto jsonplug_rules(For<Offer> /*type*/) {
    return rule::rules(rule::field<&Offer::title>.max_size(4),
                       rule::field<&Offer::stars>.min(1).max(5),
                       rule::field<&Offer::price>.converted<InCents>(),
                       rule::field<&Offer::steps>.converted<InCents>(),
                       rule::field<&Offer::made>.epoch<std::chrono::milliseconds>(),
                       rule::checked_by<&Offer::validate>);
}

struct Offers : Rows {
    Offers()
        : Rows{"rt_field = title",       "rt_attr_string = title",   "rt_attr_uint = stars",
               "rt_attr_bigint = price", "rt_attr_multi_64 = steps", "rt_attr_bigint = made"} {
        session.save(offer, "row");
    }

    const Offer offer{1, "lamp", 5, 7, {2}, decltype(Offer::made)(1500ms)};
};

TEST_CASE_METHOD(Offers, "a member's converter applies to conditions, facets and updates") {
    CHECK(all<Offer>().first() == offer);
    CHECK(column("price") == Texts{"700"});
    CHECK(column("made") == Texts{"1500"});
    CHECK(count(field(&Offer::price) == 7 && field(&Offer::steps).contains(2)) == 1);
    CHECK(count(field(&Offer::made) > std::chrono::sys_seconds(1s)) == 1);
    CHECK_THAT(error_of([&] { count(field(&Offer::price) < 7.5); }).what(), contains("converter"));

    const auto results =
        all<Offer>().facet(&Offer::price).facet(&Offer::steps).facet(&Offer::made).fetch();
    CHECK(results.facet(&Offer::price).at(0).value == 7);
    CHECK(results.facet(&Offer::steps).at(0).value == 2);
    CHECK(results.facet(&Offer::made).at(0).value == offer.made);

    struct Summary {
        std::int64_t price;
        std::int64_t top;
    };
    const auto summary =
        all<Offer>().select<Summary>().with(&Summary::top, &Offer::price).to_vector();
    CHECK((summary.at(0).price == 7 && summary.at(0).top == 7));

    all<Offer>().update(set(&Offer::price, 8));
    CHECK(column("price") == Texts{"800"});
}

struct LentName {
    std::uint64_t id;
    std::string_view name;

    bool has_name() const { return !name.empty(); }
};

constexpr auto jsonplug_rules(For<LentName> /*type*/) {
    return rule::rules(rule::checked_by<&LentName::has_name>);
}

TEST_CASE_METHOD(Offers, "checks run before a save or an update") {
    const SearchError error = error_of([&] { session.save(Offer{.id = 2, .price = -1}, "row"); });
    CHECK(error.code == Code::refused_value);
    CHECK_THAT(error.what(), contains("document 2: the price is negative"));
    CHECK_THAT(error_of([&] { all<Offer>().update(set(&Offer::price, -1)); }).what(),
               contains("price is negative"));
    CHECK(all<Offer>().to_vector() == std::vector{offer});

    struct Basket {
        std::uint64_t id;
        std::vector<Offer> offers;
    };
    CHECK(error_of([&] { session.save(Basket{1, {{.price = -1}}}); }).path == "/offers/0");
    CHECK_THAT(error_of([&] { session.save(LentName{1, ""}); }).what(), contains("has_name"));
}

TEST_CASE_METHOD(Offers, "bounds hold for saves, updates and rows, but not for comparisons") {
    CHECK(error_of([&] { session.save(Offer{.id = 2, .stars = 6}, "row"); }).path == "/stars");
    CHECK(error_of([&] { session.save(Offer{2, "table"}, "row"); }).path == "/title");
    CHECK_THAT(error_of([&] { all<Offer>().update(set(&Offer::stars, 0)); }).what(),
               contains("only 1 to 5"));
    CHECK(count(field(&Offer::stars) < 9 && field(&Offer::title) != "table") == 1);

    session.execute(Statement("UPDATE row SET stars=6 WHERE id=1"));
    CHECK(error_of([&] { all<Offer>().first(); }).path == "/stars");
    session.execute(Statement("UPDATE row SET stars=1,price=-100 WHERE id=1"));
    CHECK_THAT(error_of([&] { all<Offer>().first(); }).what(), contains("price is negative"));
}

struct Card {
    std::uint64_t id = 0;
    std::string title = "x";
    std::int16_t code = 0;
    std::map<std::string, double> limits{};
};

constexpr auto jsonplug_rules(For<Card> /*type*/) {
    return rule::rules(rule::field<&Card::code>.secret(), rule::field<&Card::limits>.secret());
}

TEST_CASE("no error shows the value of a secret member, or a key inside it") {
    Rows rows{"rt_field = title", "rt_attr_string = title", "rt_attr_uint = code",
              "rt_attr_json = limits"};
    rows.session.save(Card{.id = 1, .code = 987, .limits = {{"hidden", 0.5}}}, "row");
    struct Narrow {
        std::uint8_t code;
    };
    struct Whole {
        std::map<std::string, int> limits;
    };
    const std::vector<std::function<void()>> mistakes{
        [&] { rows.session.save(Card{.id = 2, .code = -987}, "row"); },
        [&] { rows.session.save(Card{.id = 2, .limits = {{"hidden", 1e30}}}, "row"); },
        [&] { rows.all<Card>().update(set(&Card::code, -987)); },
        [&] { rows.all<Card>().select<Narrow>().fetch(); },
        [&] { rows.all<Card>().select<Narrow>().with(&Narrow::code, &Card::code).fetch(); },
        [&] { rows.all<Card>().select<Whole>().fetch(); }};
    for (const auto& mistake : mistakes) {
        CHECK_THAT(error_of(mistake).what(), !contains("987") && !contains("hidden"));
    }
    CHECK(error_of(mistakes[0]).path == "/code");
    CHECK_THAT(error_of(mistakes[1]).what(), contains("of this size"));
}

struct Figure {
    Figure() = default;
    Figure(const Figure&) = delete;
    Figure& operator=(const Figure&) = delete;
    virtual ~Figure() = default;
};

struct Circle : Figure {
    int radius = 0;
};

BOOST_DESCRIBE_STRUCT(Figure, (), ())
BOOST_DESCRIBE_STRUCT(Circle, (Figure), (radius))

constexpr auto jsonplug_rules(For<Figure> /*type*/) {
    return rule::rules(rule::tag("type"), rule::derived_class<Circle>("circle"));
}

struct Drawing {
    std::uint64_t id = 0;
    std::unique_ptr<Figure> figure;
    std::variant<Address, Office> place;
    Document extra;
    std::optional<Account> owner;
    std::string title{};
};

TEST_CASE("pointers to a base, variants by shape, documents and classes are JSON columns") {
    Rows rows{"rt_field = title",     "rt_attr_string = title", "rt_attr_json = figure",
              "rt_attr_json = place", "rt_attr_json = extra",   "rt_attr_json = owner"};
    auto circle = std::make_unique<Circle>();
    circle->radius = 3;
    const auto document = [](const char* text) {
        return load(Config{})->deserialize<Document>(text);
    };
    rows.session.save(Drawing{1, std::move(circle), Office{{"Oslo"}, 4}, document(R"({"n":5})"),
                              Account("Ada", 7)},
                      "row");
    rows.session.save(Drawing{2, nullptr, Address{"Rome"}, document("[]"), std::nullopt}, "row");

    const std::vector<Drawing> found = rows.all<Drawing>().to_vector();
    CHECK(dynamic_cast<const Circle&>(*found.at(0).figure).radius == 3);
    CHECK(std::get<Office>(found[0].place).floor == 4);
    CHECK(found[0].extra.root()["n"].as<int>() == 5);
    CHECK(found[0].owner.value().name() == "Ada");
    CHECK((found.at(1).figure == nullptr && found[1].place.index() == 0 && !found[1].owner));

    const auto owner = field(&Drawing::owner);
    CHECK(rows.count(field(&Drawing::figure)["type"] == "circle" &&
                     field(&Drawing::extra)["n"] > 4 && owner[&Account::id] == 7 &&
                     owner["name"] == "Ada") == 1);
    CHECK(rows.count(field(&Drawing::place)["city"] == "Rome") == 1);
}

TEST_CASE("a type that can only be written is saved, and read through another") {
    struct Lent {
        std::uint64_t id;
        std::string_view name;
        std::span<const std::uint32_t> groups;
    };
    Rows rows{"rt_field = name", "rt_attr_string = name", "rt_attr_multi = groups"};
    const std::vector<std::uint32_t> groups{4};
    rows.session.save(Lent{1, "Ada", groups}, "row");
    CHECK(rows.all<Lent>()
              .where(field(&Lent::name) == "Ada")
              .select<Account>()
              .first()
              .value()
              .groups() == groups);
}

} // namespace
} // namespace jsonplug::search::test
