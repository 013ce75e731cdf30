#include "search/library.hpp"
#include "support/catch.hpp"

#include <numeric>

namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;

struct Cluster {
    Library first;
    Library second;
    Library front{"index everything {\ntype = distributed\nagent = " + first.server.agent("book") +
                  "\nagent = " + second.server.agent("book") + "\n}\n"};

    Cluster() {
        const std::vector<Book> all = classics();
        first.session.save(std::span(all).first(2));
        second.session.save(std::span(all).subspan(2));
    }

    Query<Book> books() const { return front.session.query<Book>("everything"); }
};

TEST_CASE_METHOD(Cluster, "a distributed index answers from both agents") {
    const auto details = field(&Book::details);
    const auto language = details[&Details::language];
    const auto results = books()
                             .where(field(&Book::genre) == "sf" || details[&Details::rating] > 5)
                             .order_by(details[&Details::page_count])
                             .facet(&Book::genre)
                             .facet(&Book::shelves, 1)
                             .facet(language)
                             .fetch();
    REQUIRE(results.items.size() == 4);
    CHECK(results.items[0].id == 4);
    CHECK(results.items[1].details == classics()[1].details);
    CHECK(results.facet(&Book::genre) ==
          std::vector<FacetValue<std::string>>{{"sf", 3}, {"romance", 1}});
    CHECK(results.facet(&Book::shelves) == std::vector<FacetValue<std::uint32_t>>{{2, 3}});
    CHECK(results.facet(language) == std::vector<FacetValue<std::string>>{{"en", 2}, {"pl", 1}});
    CHECK(books().match("planet").count() == 3);
    CHECK(books().where(field(&Book::genre) != "sf").for_each([](Book&&) {}) == 2);
    CHECK_THAT(error_of([&] { front.session.save(Book{1}, "everything"); }).what(),
               contains("distributed"));

    second.session.query<Book>().remove();
    second.session.save(numbered_books(2500));
    first.session.query<Book>().remove();
    CHECK(books().to_vector().size() == 2500);
    CHECK(books().limit(0).facet(&Book::year).fetch().facet(&Book::year).size() == 2500);
}

TEST_CASE_METHOD(Cluster, "a missing agent is an error unless partial results are accepted") {
    second.server.stop();
    const SearchError error = error_of([&] { books().fetch(); });
    CHECK(error.code == Code::warning);
    CHECK_THAT(error.what(), contains("agent"));
    CHECK(error_of([&] { books().count(); }).code == Code::warning);
    CHECK(error_of([&] { books().for_each([](Book&&) {}); }).code == Code::warning);
    CHECK(error_of([&] { front.session.execute(Statement("SELECT id FROM everything")); }).code ==
          Code::warning);

    const auto partial = books().accept_partial_results().facet(&Book::genre).fetch();
    CHECK(partial.items.size() == 2);
    CHECK_THAT(partial.warnings.at(0), contains("agent"));

    CHECK(books().accept_partial_results().match("desert planet").count() == 1);
    CHECK_THAT(front.session.warnings().at(0), contains("agent"));
    CHECK(books().accept_partial_results().for_each([](Book&&) {}) == 2);
    CHECK_THAT(front.session.warnings().at(0), contains("agent"));
    second.server.start();
    CHECK(books().accept_partial_results().to_vector().size() == 5);
    CHECK(front.session.warnings().empty());
}

TEST_CASE_METHOD(Cluster, "an agent's limits on filters and batches do not show") {
    std::vector<std::uint32_t> years(5000);
    std::iota(years.begin(), years.end(), 1900U);
    CHECK(books().where(field(&Book::year).in(years)).count() == 4);
    std::vector<double> ratings(5000);
    std::iota(ratings.begin(), ratings.end(), -9.5);
    ratings.push_back(1234567.88);
    first.session.save(std::vector<Book>{{.id = 6, .details = {0, 1234567.88}},
                                         {.id = 7, .details = {0, 1234567.89}},
                                         {.id = 8, .details = {0, -0.5}},
                                         {.id = 9, .details = {0, 0.500001}}});
    CHECK(ids_of(books().where(field(&Book::details)[&Details::rating].in(ratings))) ==
          Ids{1, 2, 6, 8});

    Query<Book> query = books();
    for (int i = 0; i < 300; ++i) {
        query.where(field(&Book::year) > 1600 + i);
    }
    for (int i = 0; i < 40; ++i) {
        query.facet(&Book::genre, 1);
    }
    const auto results = query.fetch();
    CHECK(results.items.size() == 4);
    CHECK(results.facet(&Book::genre) == std::vector<FacetValue<std::string>>{{"sf", 3}});
}

TEST_CASE_METHOD(Cluster, "more than an agent can send at once comes in parts") {
    // 9 MB on one agent, of which the first 1,000 documents alone are too many.
    std::vector<Book> all = numbered_books(1100);
    for (Book& book : all) {
        book.genre = std::to_string(9999 - book.id) + std::string(9000, 'x');
    }
    first.session.query<Book>().remove();
    second.session.query<Book>().remove();
    first.session.save(std::span(all).first(50));
    second.session.save(std::span(all).subspan(50));
    // Not in CHECK itself, which would print it all.
    const auto are_all = [&](const std::vector<Book>& found) { return found == all; };

    const auto whole = books().accept_partial_results().fetch();
    CHECK(are_all(whole.items));
    CHECK((whole.warnings.empty() && whole.meta.total_found == 1100));
    std::vector<Book> visited;
    CHECK(books().for_each([&](Book&& book) { visited.push_back(book); }) == 1100);
    CHECK(are_all(visited));

    CHECK(ids_of(books().match("volume").offset(1090).limit(2)) == Ids{1091, 1092});
    CHECK(ids_of(books().order_by(&Book::year, Order::descending).offset(1090).limit(2)) ==
          Ids{10, 9});
    CHECK(ids_of(books().order_by(&Book::genre).offset(1090).limit(2)) == Ids{10, 9});
    CHECK(are_all(books().group_by(&Book::year).order_by(&Book::year).to_vector()));
    CHECK(books().group_by(&Book::genre).count() == 1100);
    CHECK(books().limit(0).facet(&Book::genre).fetch().facet(&Book::genre).size() == 1100);
}

TEST_CASE("a list in a JSON column is not taken for a multi-value behind an agent") {
    struct Listed {
        std::uint64_t id;
        std::vector<std::int64_t> body;
    };
    Library agent;
    const Library front(
        "index all_notes {\ntype = distributed\nagent = " + agent.server.agent("note") + "\n}\n");
    agent.session.save(Note{1, {"[4,4]"}});
    auto listed = front.session.query<Listed>("all_notes");
    CHECK(listed.facet(&Listed::body).fetch().facet(&Listed::body) ==
          std::vector<FacetValue<std::int64_t>>{{4, 1}});
    CHECK(listed.where(field(&Listed::body).contains((1LL << 32U) + 4)).count() == 0);
}

} // namespace
} // namespace jsonplug::search::test
