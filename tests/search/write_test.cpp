#include "search/library.hpp"
#include "support/catch.hpp"

#include <jsonplug/backends.hpp>

#include <chrono>
#include <cmath>
#include <set>

namespace jsonplug::search::test {

enum class Mood { calm, angry };

constexpr auto jsonplug_rules(For<Mood> /*type*/) {
    return rule::rules(rule::enumerator(Mood::calm, "calm"),
                       rule::enumerator(Mood::angry, "angry"));
}

struct ReaderReview {
    std::int64_t review_number = 0;
    std::string summary{};
    Mood mood = Mood::calm;
    bool isVerified = false;
    std::chrono::sys_time<std::chrono::milliseconds> written{};
    std::chrono::seconds reading_time{};
    std::optional<std::int64_t> order = 0;
    double score = 0;
    std::vector<std::int64_t> links{};
    std::optional<Details> extra{};

    bool operator==(const ReaderReview&) const = default;
};

namespace {

using jsonplug::test::contains;
using namespace std::chrono_literals;

struct Reviews : Library {
    Reviews()
        : Library(LocalServer::real_time_index(
              "my_reader_review",
              {"rt_field = headline", "rt_attr_string = headline", "rt_attr_string = mood",
               "rt_attr_bool = is_verified", "rt_attr_timestamp = written",
               "rt_attr_uint = reading_time", "rt_attr_uint = order", "rt_attr_float = score",
               "rt_attr_multi_64 = links", "rt_attr_json = extra"})) {
        StoreOptions options = options_for(server.endpoint());
        options.conventions.index_name = [](std::string_view type) {
            return "my_" + to_snake_case(type);
        };
        options.conventions.map<ReaderReview>()
            .id(&ReaderReview::review_number)
            .column(&ReaderReview::summary, "headline");
        session = Session(Store(options));
    }

    std::string refused_at(const ReaderReview& review) {
        const SearchError error = error_of([&] { session.save(review); });
        CHECK(error.code == Code::refused_value);
        return error.path;
    }
};

std::string nested(std::size_t depth, std::string_view open, std::string_view close) {
    std::string json = "1";
    while (depth-- > 0) {
        json.insert(0, open).append(close);
    }
    return json;
}

std::string array_of(std::size_t count, std::string_view element) {
    std::string json = "[";
    while (count-- > 0) {
        json.append(element).append(count > 0 ? "," : "]");
    }
    return json;
}

TEST_CASE_METHOD(Reviews, "conventions name the index and the columns of every kind of member") {
    const auto when = std::chrono::sys_days(2040y / 1 / 1);
    const std::vector<ReaderReview> saved{
        {1, "Fine", Mood::angry, true, when, 90s, 4, 19.99, {-5, 1LL << 40U}, Details{3}}, {2}};
    session.save(saved);
    const auto reviews = [&] { return session.query<ReaderReview>(); };
    CHECK(reviews().to_vector() == saved);
    for (const auto& condition :
         {field(&ReaderReview::mood) == Mood::angry, field(&ReaderReview::isVerified) == true,
          field(&ReaderReview::written) >= when,
          field(&ReaderReview::reading_time).between(1min, 2min), field(&ReaderReview::order) == 4,
          field(&ReaderReview::links).contains(-5), field(&ReaderReview::extra).exists(),
          field(&ReaderReview::review_number) == 1,
          field(&ReaderReview::extra)[&Details::page_count] == 3}) {
        INFO(reviews().where(!condition).sql());
        CHECK(reviews().where(condition).to_vector() == std::vector{saved[0]});
        CHECK(reviews().where(!condition).to_vector() == std::vector{saved[1]});
    }
    CHECK(reviews().facet(&ReaderReview::mood).fetch().facet(&ReaderReview::mood).size() == 2);
}

TEST_CASE("a type without an id or with clashing columns is refused") {
    struct Nameless {
        std::string title;
    };
    StoreOptions options = options_for({.socket = "never-opened"});
    options.conventions.map<Book>().column(&Book::genre, "title");
    options.conventions.id_name = [](std::string_view type) {
        return type == "Details" ? "page_count" : "id";
    };
    const Session session{Store(options)};
    CHECK_THAT(error_of([&] { session.query<Nameless>(); }).what(), contains("document id"));
    CHECK_THAT(error_of([&] { session.query<Book>(); }).what(), contains("two members"));
    CHECK_THAT(session.query<Details>().sql(), contains("SELECT id,`rating`"));
}

TEST_CASE_METHOD(Reviews, "a value that its column would change is refused") {
    CHECK(refused_at({0}) == "/id");
    CHECK(refused_at({-1}) == "/id");
    CHECK(refused_at({.review_number = 1, .order = 1LL << 32U}) == "/order");
    CHECK(refused_at({.review_number = 1, .order = -1}) == "/order");
    CHECK(refused_at({.review_number = 1, .order = std::nullopt}) == "/order");
    CHECK(refused_at({.review_number = 1, .written = decltype(ReaderReview::written)(1ms)}) ==
          "/written");
    for (const double score : {1e-7, 1234567.89, 0.1234567, 1e39, std::nan("")}) {
        CHECK(refused_at({.review_number = 1, .score = score}) == "/score");
    }
    for (const std::string& text :
         {std::string("a\0b", 3), std::string("\xff"), std::string(4 << 20, 'x')}) {
        CHECK(refused_at({1, text}) == "/headline");
    }
    CHECK(session.query<ReaderReview>().count() == 0);
}

TEST_CASE_METHOD(Library, "JSON that the server would damage is refused with its path") {
    const auto [json, path] = GENERATE(table<std::string, std::string>({
        {R"({"a":[0,1e-7]})", "/body/a/1"},
        {"[0.0000014]", "/body/0"},
        {"[0.1000000000000000000001]", "/body/0"},
        {R"({"a/b":18446744073709551615})", "/body/a~1b"},
        {"[-9.9e23]", "/body/0"},
        {"[1e300]", "/body/0"},
        {R"({"a":"\u0001"})", "/body/a"},
        {R"({"\u0001":1})", "/body/\x01"},
        {"5", "/body"},
        {"{", "/body"},
    }));
    const Note note{7, {json}};
    const SearchError error = error_of([&] { session.save(std::vector{Note{1, {"[]"}}, note}); });
    CHECK(error.code == Code::refused_value);
    CHECK(error.path == path);
    CHECK_THAT(error.what(), contains("document 7"));
    CHECK(session.query<Note>().count() == 0);
    if (json != "{") {
        session.save(note, "exact_note");
        CHECK(session.find<Note>(7, "exact_note")->body.text == json);
    }
}

TEST_CASE_METHOD(Library, "JSON is saved up to the server's depth and size and refused past them") {
    const auto comes_back = [&](const std::string& json) {
        session.save(Note{1, {json}});
        return session.find<Note>(1)->body.text == json;
    };
    const auto is_refused = [&](const std::string& json) {
        return error_of([&] { session.save(Note{1, {json}}); }).code == Code::refused_value;
    };
    CHECK(comes_back(nested(65, "[", "]")));
    CHECK(is_refused(nested(66, "[", "]")));
    CHECK(comes_back(nested(65, R"({"a":)", "}")));
    CHECK(comes_back(array_of(1, '"' + std::string(2'097'000, 'x') + '"')));
    CHECK(is_refused(array_of(1, '"' + std::string(2'097'200, 'x') + '"')));
    CHECK(comes_back(array_of(61'000, R"({"a":5000000000,"b":[]})")));
    CHECK(is_refused(array_of(300'000, "1.5")));
}

TEST_CASE_METHOD(Library, "a member that accepts rounding loses only the decimals past six") {
    StoreOptions options = options_for(server.endpoint());
    options.conventions.map<Note>().accept_rounding(&Note::body);
    options.conventions.map<Book>().accept_rounding("price");
    session = Session(Store(options));
    session.save(Book{.id = 1, .price = 0.1234567F});
    CHECK(session.find<Book>(1)->price == 0.123457F);
    CHECK(error_of([&] { session.save(Book{.id = 2, .details = {0, 0.1234567}}); }).path ==
          "/details/rating");
    CHECK(books().update(set(&Book::price, 1 / 3.0)) == 1);

    options.conventions.map<Book>().accept_rounding("prise");
    CHECK_THAT(error_of([&] { Session(Store(options)).query<Book>(); }).what(), contains("prise"));

    session.save(Note{1, {R"({"z":"\ud83d\ude00\n\t\"\\", "a":[-9223372036854775808,true,null],
                              "pi":3.141592653589793,"big":-9.9E22,"small":6e-7})"}});
    CHECK(session.find<Note>(1)->body.text ==
          "{\"z\":\"\xf0\x9f\x98\x80\\n\\t\\\"\\\\\",\"a\":[-9223372036854775808,true,null],"
          "\"pi\":3.141593,\"big\":-99000000000000002097152.000000,\"small\":0.000001}");
}

TEST_CASE_METHOD(Library, "every backend saves and reads the same documents") {
    std::vector<Book> saved = numbered_books(1);
    saved[0].shelves = {1, 2};
    saved[0].details = {5, 100.0, true, "\xf0\x9f\x98\x80/\xc3\xa9", {"a\\"}, {{"k", INT64_MIN}}};
    for (const BackendInfo& backend : list_backends(Config{})) {
        INFO(backend.name);
        StoreOptions options = options_for(server.endpoint());
        options.serializer = load(Config{.backend = backend.name});
        Session other{Store(options)};
        other.save(saved);
        CHECK(other.query<Book>().to_vector() == saved);
        CHECK(options.serializer->stats().declined == 0);
        other.remove<Book>(1);
    }
}

TEST_CASE_METHOD(Library, "save takes a view and an empty range") {
    const std::vector<Book> all = classics();
    session.save(all | std::views::filter([](const Book& book) { return book.user_id == 42; }));
    session.save(std::vector<Book>());
    CHECK(ids_of(books()) == Ids{1, 2});
}

TEST_CASE_METHOD(Library, "a multi-value takes a sorted list or a set") {
    CHECK(error_of([&] { session.save(Book{.id = 1, .shelves = {3, 1, 3}}); }).path ==
          "/shelves/1");
    session.save(Book{.id = 1, .shelves = {1, 3}});
    CHECK(error_of([&] { books().update(set(&Book::shelves, std::vector{3U, 3U})); }).path ==
          "/shelves/1");
    struct Shelved {
        std::uint64_t id;
        std::set<std::uint32_t, std::greater<>> shelves;
    };
    const decltype(Shelved::shelves) falling{7, 5};
    session.query<Shelved>("book").update(set(&Shelved::shelves, falling));
    CHECK(session.find<Shelved>(1, "book")->shelves == falling);
}

TEST_CASE("a server that lowers the case of JSON keys is found out, and gets no more of them") {
    Library library("common {\njson_autoconv_keynames = lowercase\n}\n");
    const auto save = [&](const char* json) { library.session.save(Note{1, {json}}); };
    save(R"({"zip":"AB"})");
    if (GENERATE(false, true)) {
        library.session.begin();
        save(R"({"zipCode":1})");
        CHECK(error_of([&] { library.session.commit(); }).code == Code::warning);
    } else {
        CHECK(error_of([&] { save(R"({"zipCode":1})"); }).code == Code::warning);
    }
    CHECK(error_of([&] { save(R"([{"Zip":1}])"); }).code == Code::refused_value);
    save(R"({"zip":2})");
}

TEST_CASE_METHOD(Library, "a save that would reset or miss a column is refused") {
    struct Title {
        std::uint64_t id;
        std::string title;
    };
    CHECK_THAT(error_of([&] { session.save(Title{1, "x"}, "book"); }).what(),
               contains("would reset"));
    CHECK_THAT(error_of([&] { session.save(Title{1, "x"}, "note"); }).what(),
               contains("no column title"));
}

TEST_CASE_METHOD(Library, "saving a found document does not erase its full text") {
    session.save(Book{.id = 1, .title = "Dune", .text = "desert"});
    session.begin();
    session.save(Book{.id = 2, .title = "Without text"});
    const SearchError error = error_of([&] { session.save(*session.find<Book>(1)); });
    CHECK(error.code == Code::refused_value);
    CHECK(error.path == "/text");
    session.commit();
    CHECK(session.query<Book>().match("desert").count() == 1);
    CHECK(session.query<Book>().count() == 2);
}

TEST_CASE_METHOD(Library, "a column that was added since the last save is found") {
    struct Counted {
        std::uint64_t id;
        RawJson body;
        std::uint32_t views;
    };
    session.save(Note{1, {"[]"}}, "exact_note");
    session.execute(Statement("ALTER TABLE exact_note ADD COLUMN views INTEGER"));
    session.save(Counted{1, {"[]"}, 3}, "exact_note");
    CHECK(session.find<Counted>(1, "exact_note")->views == 3);
}

TEST_CASE_METHOD(Library, "a save is one statement while that fits and several beyond") {
    std::vector<Book> many = numbered_books(3000);
    for (Book& book : many) {
        book.text = "words";
    }
    session.save(many.front());
    const std::uint64_t before = store.stats().round_trips;
    session.save(many);
    CHECK(store.stats().round_trips == before + 1);

    books().remove();
    std::vector<Book> large = numbered_books(10);
    for (Book& book : large) {
        book.genre.assign(1 << 20, 'x');
    }
    session.save(large);
    CHECK(books().limit(10).to_vector() == large);

    large.back().text.assign(8 << 20, 'x');
    large.front().year = 77;
    CHECK_THAT(error_of([&] { session.save(large); }).what(), contains("max_statement_bytes"));
    CHECK(session.find<Book>(1)->year == 1);
}

TEST_CASE_METHOD(Library, "update changes numbers and multi-values of the matches") {
    session.save(classics());
    const auto details = field(&Book::details);
    const auto year = field(&Book::year);
    CHECK(books()
              .where(year == 1965 || year == 1961)
              .update(set(&Book::year, UINT32_MAX), set(&Book::price, 3),
                      set(&Book::shelves, std::vector<std::uint32_t>{UINT32_MAX}),
                      set(details[&Details::rating], 1.25)) == 2);
    const Book expected{
        2, "Solaris", "", "sf", UINT32_MAX, 42, 3, {UINT32_MAX}, {204, 1.25, false, "pl"}};
    CHECK(session.find<Book>(2) == expected);
    CHECK(session.find<Book>(3)->year == 1815);
    CHECK(books().match("ocean").count() == 1);

    const auto sales = details[&Details::sales]["uk"];
    CHECK(books().update(set(&Book::year, 7), set(sales, -9)) == 1);
    CHECK(ids_of(books().where(year == 7 || sales == -9)) == Ids{1});

    for (const Assignment<Book>& lossy :
         {set(&Book::genre, "x"), set(&Book::year, -1), set(&Book::id, 9), set(&Book::year, 1.5),
          set(sales, 1.5), set(details["rating"], 1.5), set(sales, 1LL << 40U),
          set(details[&Details::page_count], 1), set(details[&Details::rating], 1234567.891),
          set(details[&Details::language], "x"), set(&Book::price, 16777217),
          set(details[&Details::rating], 0.0000014)}) {
        CHECK(error_of([&] { books().update(lossy); }).code == Code::refused_value);
    }
}

TEST_CASE_METHOD(Library, "update leaves no computed column out of date") {
    session.save(classics());
    const SearchError error = error_of([&] { books().update(set(&Book::user_id, 42)); });
    CHECK(error.path == "/user_id_key");
    CHECK_THAT(error.what(), contains("document 3"));
    CHECK(books().where(field(&Book::user_id) == 42).count() == 2);
    CHECK(books().match_in("user_id_key", "userkey_42").update(set(&Book::user_id, 42)) == 2);
}

TEST_CASE_METHOD(Reviews, "update keeps the values of a 64-bit multi-value") {
    session.save(ReaderReview{1});
    for (const std::vector<std::int64_t>& links :
         {std::vector<std::int64_t>{-3, 2}, {1LL << 40U}, {}}) {
        session.query<ReaderReview>().update(set(&ReaderReview::links, links));
        CHECK(session.find<ReaderReview>(1)->links == links);
    }
}

TEST_CASE_METHOD(Library, "update and remove reach all matches however many") {
    session.save(numbered_books(5000));
    CHECK(books().where(field(&Book::year) != 1).update(set(&Book::price, 8)) == 4999);
    CHECK(session.remove<Book>(Ids{2, 3, 9999}) == 2);
    CHECK_FALSE(session.remove<Book>(2));
    CHECK(books().where(field(&Book::price) == 8).remove() == 4997);
    CHECK(ids_of(books()) == Ids{1});
}

TEST_CASE_METHOD(Library, "a transaction takes effect only when it is committed") {
    session.save(Book{1});
    session.begin();
    session.save(Book{2});
    CHECK(session.remove<Book>(1));
    CHECK(ids_of(Session(store).query<Book>()) == Ids{1});
    SECTION("commit") {
        session.commit();
        CHECK(ids_of(books()) == Ids{2});
    }
    SECTION("rollback") {
        session.rollback();
        CHECK(ids_of(books()) == Ids{1});
    }
    SECTION("end of the session") {
        session = Session(store);
        session.save(Book{3});
        CHECK(ids_of(books()) == Ids{1, 3});
    }
    SECTION("an update, which a rollback would not undo") {
        CHECK(error_of([&] { books().update(set(&Book::year, 1)); }).code == Code::usage);
    }
    SECTION("a removal of what it saved, which the server would ignore") {
        CHECK(error_of([&] { session.remove<Book>(2); }).code == Code::usage);
    }
    SECTION("a second index") {
        CHECK(error_of([&] { session.save(Note{1, {"[]"}}); }).code == Code::server);
        CHECK_THAT(error_of([&] { session.commit(); }).what(), contains("discarded"));
        CHECK(ids_of(books()) == Ids{1});
    }
    SECTION("a restart") {
        server.stop();
        server.start();
        CHECK(error_of([&] { session.save(Book{3}); }).code == Code::connection_lost);
        CHECK(error_of([&] { session.save(Book{3}); }).code == Code::connection_lost);
        session.rollback();
        CHECK(ids_of(books()) == Ids{1});
    }
}

} // namespace
} // namespace jsonplug::search::test
