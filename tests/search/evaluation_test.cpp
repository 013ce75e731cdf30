#include "search/library.hpp"
#include "support/catch.hpp"

#include <chrono>

// Orders and aggregates that the server would get wrong by itself.
namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;

const auto rating_of_book = field(&Book::details)[&Details::rating];

struct Mean {
    std::string genre;
    double value;
};

TEST_CASE_METHOD(Library, "doubles that are one float sort apart, also across a page's edge") {
    std::vector<Book> saved = numbered_books(1500);
    for (Book& book : saved) {
        book.details.rating = 1700000000 - static_cast<double>(book.id) / 8;
    }
    session.save(saved);
    const auto results =
        books().order_by(rating_of_book).offset(1).limit(2).facet(&Book::title).fetch();
    CHECK(results.items == std::vector{saved[1498], saved[1497]});
    CHECK(results.meta.total_found == 1500);
    CHECK(results.facet(&Book::title).at(0).count == 1500);
    CHECK(books().order_by(rating_of_book).to_vector() ==
          std::vector(saved.rbegin(), saved.rend()));
    CHECK(books().group_by(&Book::title).order_in_group(rating_of_book).first() == saved.back());
}

TEST_CASE_METHOD(Library, "a mean keeps every digit, and follows the store's collation") {
    session.save(std::vector<Book>{{.id = 1, .genre = "sf", .year = 1700000001},
                                   {.id = 2, .genre = "SF", .year = 1700000004}});
    const auto means = [&] {
        return books()
            .group_by(&Book::genre)
            .select<Mean>()
            .with(&Mean::value, average_of(&Book::year));
    };
    CHECK(means().to_vector().at(1).value == 1700000004);
    CHECK_THAT(error_of([&] { means().order_by(sphinxql("MAX(year)")).fetch(); }).what(),
               contains("sphinxql()"));

    StoreOptions options = options_for(server.endpoint());
    options.collation = Collation::ignore_case;
    session = Session(Store(options));
    CHECK(means().to_vector().at(0).value == 1700000002.5);
    session.save(Book{.id = 3, .genre = "é"});
    CHECK_THAT(error_of([&] { means().fetch(); }).what(), contains("Collation::binary"));
}

TEST_CASE_METHOD(Library, "a sum that its member cannot hold is an error, and does not wrap") {
    struct Sum {
        std::int64_t value;
    };
    session.save(std::vector<Book>{{.id = 1, .user_id = INT64_MAX}, {.id = 2, .user_id = 5}});
    CHECK(error_of([&] {
              books().select<Sum>().with(&Sum::value, sum_of(&Book::user_id)).fetch();
          }).code == Code::bad_row);
}

enum class Level : std::uint8_t { low, high };

struct Alarm {
    std::chrono::sys_time<std::chrono::milliseconds> at;
    Level level = Level::low;
    std::string room = "hall";
};

constexpr auto jsonplug_rules(For<Alarm> /*type*/) {
    return rule::rules(rule::field<&Alarm::room>.defaulted());
}

TEST_CASE_METHOD(Library,
                 "times and defaults in JSON sort as in C++, and names of enums are refused") {
    struct Logged {
        std::uint64_t id;
        Alarm body;
    };
    session.save(
        std::vector<Note>{{1, {R"({"at":"2024-01-01T00:00:00.500Z","level":"low"})"}},
                          {2, {R"({"at":"2024-01-01T00:00:00Z","level":"high","room":"attic"})"}}});
    const auto first_by = [&](const Expression<Logged>& key) {
        return session.query<Logged>("note").order_by(key).first()->id;
    };
    const auto body = field(&Logged::body);
    CHECK(first_by(body[&Alarm::at]) == 2);
    CHECK(first_by(body[&Alarm::room]) == 2);
    CHECK(error_of([&] { first_by(body[&Alarm::level]); }).code == Code::usage);
    CHECK(first_by(body[&Alarm::level].as<std::string>()) == 2);
}

} // namespace
} // namespace jsonplug::search::test
