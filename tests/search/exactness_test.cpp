#include "search/library.hpp"
#include "support/catch.hpp"

#include <chrono>

// Places where the server, left to itself, would give or store something else than C++ says.
namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;
using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

const auto book_rating = field(&Book::details)[&Details::rating];

TEST_CASE_METHOD(Library, "a removal by an empty text leaves the other documents") {
    session.save(std::vector<Book>{{.id = 1}, {.id = 2, .genre = "sf"}, {.id = 3}});
    CHECK(books().where(field(&Book::genre) != "").remove() == 1);
    CHECK(ids_of(books()) == Ids{1, 3});
}

TEST_CASE_METHOD(Library, "conditions that contradict each other match no id") {
    session.save(std::vector<Book>{{.id = 1, .year = 3}, {.id = UINT64_MAX, .year = 3}});
    CHECK(books().where(field(&Book::year).between(5, 1)).remove() == 0);
    CHECK(books().where(field(&Book::id) == 1).remove() == 1);
    CHECK(ids_of(books()) == Ids{UINT64_MAX});
}

TEST_CASE_METHOD(Library, "doubles that are one float compare apart") {
    session.save(std::vector<Book>{{.id = 1, .details = {0, 1234567.88}},
                                   {.id = 2, .details = {0, 1234567.89}}});
    CHECK(ids_of(books().where(book_rating > 1234567.88)) == Ids{2});
    CHECK(books().group_by(book_rating).count() == 2);
    CHECK(books().where(book_rating == 1234567.88).remove() == 1);
    CHECK(ids_of(books()) == Ids{2});
}

TEST_CASE_METHOD(Library, "an empty object is not null") {
    struct Labelled {
        std::uint64_t id;
        std::optional<std::map<std::string, int>> body;
    };
    session.save(Note{1, {"{}"}});
    session.execute(Statement("INSERT INTO note (id) VALUES (2)"));
    const auto found =
        session.query<Labelled>("note").where(field(&Labelled::body).exists()).to_vector();
    REQUIRE(found.size() == 1);
    CHECK(found[0].id == 1);
}

TEST_CASE_METHOD(Library, "an aggregate does not take a missing value for 0") {
    struct Lowest {
        double rating;
    };
    session.save(classics());
    auto lowest = books().select<Lowest>().with(&Lowest::rating, min_of(book_rating));
    CHECK_THAT(error_of([&] { lowest.first(); }).what(), contains("exists()"));
    CHECK(lowest.where(book_rating.exists()).to_vector().at(0).rating == 2);
}

TEST_CASE_METHOD(Library, "a column that the server would misread is refused") {
    struct Listed {
        std::uint64_t id;
        std::vector<int> body;
    };
    session.save(Listed{1, {5}}, "exact_note");
    const auto without_5 =
        session.query<Listed>("exact_note").where(!field(&Listed::body).contains(5));
    CHECK_THAT(error_of([&] { without_5.remove(); }).what(), contains("has the type string"));
    CHECK(session.find<Listed>(1, "exact_note").has_value());
}

TEST_CASE_METHOD(Library, "update stores the value that it is given in every match or in none") {
    const std::string other = GENERATE("5", "\"5.5\"", "true", "[1.5]");
    session.execute(Statement("INSERT INTO book (id,details) VALUES (1,?),(2,?)",
                              R"({"rating":1.5})", R"({"rating":)" + other + "}"));
    const Statement stored("SELECT details FROM book ORDER BY id ASC");
    const Texts before = column_of(session, stored);
    const SearchError error = error_of([&] { books().update(set(book_rating, 9.75)); });
    CHECK(error.code == Code::refused_value);
    CHECK_THAT(error.what(), contains("document 2"));
    CHECK(column_of(session, stored) == before);
}

TEST_CASE_METHOD(Library, "update refuses a value that the member could not read back") {
    struct Narrow {
        std::uint64_t id;
        std::uint8_t year;
    };
    session.save(Book{1});
    CHECK(error_of([&] { session.query<Narrow>("book").update(set(&Narrow::year, 300)); }).path ==
          "/year");
    CHECK(session.query<Narrow>("book").update(set(&Narrow::year, 200)) == 1);
}

TEST_CASE_METHOD(Library, "a write sees what another client has done to the columns") {
    struct Counted {
        std::uint64_t id;
        RawJson body;
        std::int64_t views;
    };
    const auto migrate = [&](const char* sql) {
        Session(Store(options_for(server.endpoint()))).execute(Statement(sql));
    };
    migrate("ALTER TABLE exact_note ADD COLUMN views BIGINT");
    session.save(Counted{1, {"[]"}, -1}, "exact_note");
    SECTION("a new column") {
        migrate("ALTER TABLE exact_note ADD COLUMN stock INTEGER");
        CHECK_THAT(error_of([&] { session.save(Counted{1, {"[]"}, 1}, "exact_note"); }).what(),
                   contains("column stock"));
    }
    SECTION("a narrower column") {
        migrate("ALTER TABLE exact_note DROP COLUMN views");
        migrate("ALTER TABLE exact_note ADD COLUMN views INTEGER");
        CHECK(error_of([&] { session.save(Counted{1, {"[]"}, -1}, "exact_note"); }).path ==
              "/views");
        CHECK(error_of([&] {
                  session.query<Counted>("exact_note").update(set(&Counted::views, -1));
              }).path == "/views");
    }
    CHECK(store.stats().schema_reads >= 2);
}

TEST_CASE("the lengths of fields are the server's to fill in") {
    struct Plain {
        std::uint64_t id;
        std::string title;
    };
    struct Measured {
        std::uint64_t id;
        std::string title;
        std::uint32_t title_len;
    };
    Library library(LocalServer::real_time_index(
        "text", {"rt_field = title", "rt_attr_string = title", "index_field_lengths = 1"}));
    library.session.save(Plain{1, "A desert planet"}, "text");
    library.session.save(Measured{2, "Dune", 99}, "text");
    const auto texts = library.session.query<Measured>("text");
    CHECK(library.session.find<Measured>(1, "text")->title_len == 3);
    CHECK(Query(texts).where(field(&Measured::title_len) == 1).to_vector().at(0).id == 2);
    CHECK(error_of([&] { texts.update(set(&Measured::title_len, 5)); }).code ==
          Code::refused_value);
}

TEST_CASE("dates and local times are text, whatever their types are called") {
    namespace chrono = std::chrono;
    struct Event {
        std::uint64_t id;
        chrono::sys_days day;
        chrono::local_seconds starts;
    };
    Library library(LocalServer::real_time_index(
        "event", {"rt_field = day", "rt_attr_string = day", "rt_attr_string = starts"}));
    const Event event{1, 2024y / 2 / 29, chrono::local_days(2024y / 2 / 29) + 9h};
    library.session.save(event);
    const std::vector<Event> found =
        library.session.query<Event>()
            .where(field(&Event::day) == event.day && field(&Event::starts) == event.starts)
            .to_vector();
    CHECK((found.at(0).day == event.day && found.at(0).starts == event.starts));
    CHECK(column_of(library.session, Statement("SELECT starts FROM event")) ==
          Texts{"2024-02-29T09:00:00"});
}

TEST_CASE("columns may have the names that Manticore reserves") {
    struct Link {
        std::uint64_t id;
        std::uint32_t left;
        std::string token;
        std::vector<std::uint32_t> join;
        std::map<std::string, int> on;
    };
    Library library(LocalServer::real_time_index(
        "link", {"rt_field = token", "rt_attr_uint = left", "rt_attr_string = token",
                 "rt_attr_multi = join", "rt_attr_json = on"}));
    library.session.save(
        std::vector<Link>{{1, 5, "a", {7}, {{"k", 1}}}, {2, 6, "b", {}, {{"k", 2}}}});
    const auto k = field(&Link::on)["k"];
    for (const auto& condition : {field(&Link::left) == 5, field(&Link::token) == "a",
                                  field(&Link::join).contains(7), k == 1}) {
        const auto found =
            library.session.query<Link>().where(!condition).order_by(k).facet(k).fetch();
        CHECK(found.items.at(0).id == 2);
        CHECK(found.facet(k) == std::vector<FacetValue<int>>{{2, 1}});
    }
    CHECK(library.session.query<Link>().where(k == 1).update(set(&Link::left, 9)) == 1);
}

} // namespace
} // namespace jsonplug::search::test
