// Constructors, accessors, flattening, the shapes of aggregates, and defaults.
#include "mapping/one_way.hpp"

#include <boost/preprocessor/repetition/repeat.hpp>

#include <any>
#include <map>

namespace {

struct Port {
    explicit Port(int value) : number(value) {}
    int number;
    auto operator<=>(const Port&) const = default;
};

struct Badge {
    std::string name;
    unsigned level : 3;
};

} // namespace

template <> struct jsonplug::Converter<Port> {
    static int to_json(const Port& port) { return port.number; }
    static Port from_json(int number) { return Port(number); }
};

template <> struct jsonplug::Converter<Badge> {
    static std::string to_json(const Badge& badge) { return badge.name; }
    static Badge from_json(std::string name) { return {std::move(name), 1}; }
};

namespace jsonplug::test {
namespace {

using namespace rule;

class Account {
public:
    Account(int number, std::string name) : id(number), name_(std::move(name)) {
        if (number < 0) {
            throw ConversionError("a negative id");
        }
    }
    const std::string& name() const { return name_; }

    const int id;

private:
    std::string name_;
};
constexpr auto jsonplug_rules(For<Account>) {
    return rules(constructor<&Account::id, &Account::name>("id", "name"),
                 field<&Account::name>.max_size(5));
}

struct Bank {
    std::vector<Account> list;
    std::map<std::string, Account> by_name;
    std::optional<Account> optional;
    std::shared_ptr<const Account> shared;
    Account with_initialiser{9, "nine"};
};

struct Service {
    std::string name;
    Port port;
    std::pair<Port, int> pair;
    std::array<Port, 2> array;
    std::variant<Port, std::string> either;
    std::map<Port, int> keyed;
};

struct Listener {
    Port port;
    std::optional<int> retries = 3;
    std::string cache = "kept";
    char label[4] = "";
    Port backup{80};
};
BOOST_DESCRIBE_STRUCT(Listener, (), (port, retries, cache, label, backup))
constexpr auto jsonplug_rules(For<Listener>) {
    return rules(field<&Listener::retries>.defaulted().max(9), field<&Listener::cache>.skip(),
                 field<&Listener::backup>.defaulted());
}

/// It cannot be copied, so writing must lend what its getters answer.
class Chain {
public:
    Chain(std::string_view label, std::unique_ptr<Chain> next)
        : label_(label), next_(std::move(next)) {}
    std::string_view label() const { return label_; }
    const std::unique_ptr<Chain>& next() const { return next_; }
    int weight() const { return weight_; }
    void set_weight(int weight) { weight_ = weight; }

private:
    std::string label_;
    std::unique_ptr<Chain> next_;
    int weight_ = 0;
};
constexpr auto jsonplug_rules(For<Chain>) {
    return rules(constructor<&Chain::label, &Chain::next>(),
                 accessors<&Chain::weight, &Chain::set_weight>().defaulted());
}

class Window {
public:
    int width() const { return width_; }
    void set_width(int width) {
        if (width == 13) {
            throw ConversionError("unlucky");
        }
        width_ = width;
    }
    const std::optional<std::string>& title() const { return title_; }
    Window& set_title(std::optional<std::string> title) {
        title_ = std::move(title);
        return *this;
    }

private:
    int width_ = 80;
    std::optional<std::string> title_;
};
constexpr auto jsonplug_rules(For<Window>) {
    return rules(accessors<&Window::width, &Window::set_width>("w").min(1).defaulted(),
                 accessors<&Window::title, &Window::set_title>("title"));
}

struct Paging {
    int page_size = 20;
    std::optional<int> from;
    int twice() const { return 2 * page_size; }
    bool is_sane() const { return page_size != 7; }
};
constexpr auto jsonplug_rules(For<Paging>) {
    return rules(camel_case, field<&Paging::page_size>.defaulted().max(100),
                 computed<&Paging::twice>("twice"), checked_by<&Paging::is_sane>);
}
struct Search {
    std::string text;
    Paging paging{.page_size = 50, .from = {}};
};
constexpr auto jsonplug_rules(For<Search>) {
    return rules(field<&Search::paging>.flatten());
}

struct Room {
    int floor;
    int pin;
};
constexpr auto jsonplug_rules(For<Room>) {
    return rules(field<&Room::pin>.skip());
}
struct Marker {};
struct Hall : Room, Marker {};
struct Marked : Marker {
    int mark;
};
struct Office : Room {
    int desks;
};
BOOST_DESCRIBE_STRUCT(Office, (Room), (desks))

struct Matrix {
    std::any cache;
    int cells[2][3];
    char name[8];
    std::string notes[2];
};
constexpr auto jsonplug_rules(For<Matrix>) {
    return rules(field<&Matrix::cache>.skip());
}

#define WIDE_MEMBER(z, number, data) int m##number;
struct Widest {
    BOOST_PP_REPEAT(256, WIDE_MEMBER, )
};

struct Device {
    std::string serial;
};
BOOST_DESCRIBE_STRUCT(Device, (), (serial))
struct Printer : virtual Device {
    int trays = 0;
};
BOOST_DESCRIBE_STRUCT(Printer, (Device), (trays))
struct Scanner : virtual Device {};
BOOST_DESCRIBE_STRUCT(Scanner, (Device), ())
struct Copier : Printer, Scanner {
    std::array<int, 8> zooms{50, 100};
};
BOOST_DESCRIBE_STRUCT(Copier, (Printer, Scanner), ())

struct Database {
    int port = 5432;
    std::string session;
};
constexpr auto jsonplug_rules(For<Database>) {
    return rules(field<&Database::session>.skip());
}
struct Frame {
    std::vector<std::string> tags{"raw"};
    Database database;
    std::optional<Database> spare = Database{};
    std::array<std::uint8_t, 25'000'000> pixels;
};
constexpr auto jsonplug_rules(For<Frame>) {
    return rules(all_defaulted, field<&Frame::pixels>.skip());
}

} // namespace

TEST_CASE("a class is read through its constructor, wherever it stands") {
    const std::string account = R"({"id":1,"name":"Ann"})";
    CHECK(rewrite<Account>(R"({"name":"Ann","id":1})") == account);
    CHECK(builtin().deserialize<Account>(account).name() == "Ann");
    CHECK(builtin().try_deserialize<Account>(account)->id == 1);
    CHECK(builtin().deserialize<Value>(account).as<Account>().id == 1);
    const std::string bank = R"({"list":[)" + account + "," + account + R"(],"by_name":{"a":)" +
                             account + R"(},"optional":)" + account + R"(,"shared":)" + account +
                             R"(,"with_initialiser":)" + account + "}";
    CHECK(rewrite<Bank>(bank) == bank);
    CHECK(stays_on_fast_path<Bank>(bank));

    Account existing(2, "Bob");
    builtin().deserialize_into(account, existing);
    CHECK(std::launder(&existing)->id == 1);
}

TEST_CASE("what a constructor refuses has the place of its object") {
    CHECK(read_error<std::vector<Account>>(R"([{"id":-1,"name":""}])").path == "/0");
    CHECK(read_error<Account>(R"({"id":1})").reason == R"(missing field "name")");
    CHECK(refusal<Account>(R"({"id":1,"name":"Annabel"})") == "wrong_length /name 1:16");
    CHECK(written(Account(1, "Annabel")) == "wrong_length /name");
    CHECK(builtin()
              .find_errors<std::vector<Account>>(
                  R"([{"id":"x","name":""},{"id":-1,"name":""},{"id":1,"name":""}])")
              .size() == 2);
}

TEST_CASE("what holds a type without a default constructor is built from its parts") {
    const std::string text =
        R"({"name":"mail","port":25,"pair":[1,2],"array":[3,4],"either":5,"keyed":{"6":7}})";
    CHECK(rewrite<Service>(text) == text);
    CHECK(rewrite<std::vector<Service>>("[" + text + "]") == "[" + text + "]");
}

TEST_CASE("shadow mode compares classes that have no default constructor") {
    const Serializer json = load(Config{.shadow = {.backend = "builtin", .sample_rate = 1}});
    auto account = json->deserialize<Account>(R"({"id":1,"name":"Ann"})");
    json->deserialize_into(R"({"id":2,"name":"Bo"})", account);
    CHECK(account.name() == "Bo");
    CHECK(json->stats().shadow.reads == 2);
    CHECK(json->stats().shadow.differences == 0);
}

TEST_CASE("a struct without a default constructor has the initial values of its last members") {
    CHECK(rewrite<Listener>(R"({"port":1,"label":"a"})") ==
          R"({"port":1,"retries":3,"label":"a","backup":80})");
    const std::string text = R"({"port":1,"retries":null,"label":"a","backup":2})";
    CHECK(rewrite<Listener>(text) == text);
    CHECK(read<Listener>(text).cache == "kept");
    CHECK(refusal<Listener>(R"({"retries":10})") == "out_of_range /retries 1:12");
}

TEST_CASE("a class that cannot be copied goes through its constructor and its getters") {
    CHECK(rewrite<Chain>(R"({"label":"a","next":{"label":"b"},"weight":2})") ==
          R"({"label":"a","next":{"label":"b","weight":0},"weight":2})");
}

TEST_CASE("accessors take the rules of a field") {
    CHECK(rewrite<Window>(R"({"title":"t","w":3})") == R"({"w":3,"title":"t"})");
    CHECK(rewrite<std::vector<Window>>("[{}]") == R"([{"w":80}])");
    CHECK(refusal<Window>(R"({"w":0})") == "out_of_range /w 1:6");
    CHECK(refusal<Window>(R"({"w":13})") == "invalid_value /w 1:6");
    CHECK(stays_on_fast_path<Window>(R"({"title":"t","w":3})"));

    Window window;
    window.set_title("old").set_width(5);
    builtin().deserialize_into("{}", window);
    CHECK(window.width() == 80);
    CHECK_FALSE(window.title());
}

TEST_CASE("a flattened struct keeps its rules, and has the outer one's initial values") {
    CHECK(rewrite<Search>(R"({"from":2,"text":"a"})") ==
          R"({"text":"a","pageSize":50,"from":2,"twice":100})");
    CHECK(refusal<Search>(R"({"text":"a","pageSize":101})") == "out_of_range /pageSize 1:24");
    CHECK(read_error<Search>(R"({"text":"a","pageSize":7})").reason ==
          "the check is_sane refused the value");
    CHECK(stays_on_fast_path<Search>(R"({"from":2,"text":"a"})"));
}

TEST_CASE("an aggregate has the members and the rules of its bases") {
    CHECK(write(Hall{{2, 1234}, {}}) == R"({"floor":2})");
    CHECK(write(Marked{{}, 3}) == R"({"mark":3})");
    CHECK(write(Office{{2, 1234}, 6}) == R"({"floor":2,"desks":6})");
}

TEST_CASE("an aggregate may have C arrays, a std::any, and 256 members") {
    const std::string text = R"({"cells":[[1,2,3],[4,5,6]],"name":"eye","notes":["a","b"]})";
    CHECK(rewrite<Matrix>(text) == text);
    Widest widest{};
    widest.m255 = 9;
    CHECK(write(widest).ends_with(R"("m254":0,"m255":9})"));
}

TEST_CASE("a shared pointer may hold a converted struct that has a bit-field") {
    CHECK(rewrite<std::shared_ptr<Badge>>(R"("guest")") == R"("guest")");
}

TEST_CASE("a virtual base is found in a part of a larger object") {
    for (const Serializer& json : all_backends()) {
        Copier copier;
        Printer& printer = copier;
        json->deserialize_into(R"({"serial":"K7","trays":2})", printer);
        CHECK(copier.serial == "K7");
        CHECK(copier.zooms == Copier().zooms);
        CHECK(json->serialize(printer) == R"({"serial":"K7","trays":2})");
        CHECK(json->serialize(copier) == json->serialize(printer));
    }
}

TEST_CASE("a default needs no stack for its struct, and leaves skipped members alone") {
    const auto frame = std::make_unique<Frame>();
    for (const Serializer& json : all_backends()) {
        frame->tags.clear();
        frame->spare = frame->database = {1, "open"};
        json->deserialize_into("{}", *frame);
        CHECK(frame->tags == std::vector<std::string>{"raw"});
        CHECK(frame->database.port == 5432);
        CHECK(frame->database.session == "open");
        CHECK(frame->spare->port == 5432);
        CHECK(frame->spare->session == "open");
    }
}

} // namespace jsonplug::test
