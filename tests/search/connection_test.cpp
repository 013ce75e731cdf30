#include "search/library.hpp"
#include "support/catch.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <thread>

namespace jsonplug::search::test {
namespace {

using jsonplug::test::contains;
using namespace std::chrono_literals;
using Texts = std::vector<std::string>;

Store store_of(const LocalServer& server, std::size_t connections) {
    StoreOptions options = options_for(server.endpoint());
    options.max_connections = connections;
    return Store(options);
}

TEST_CASE_METHOD(Library, "plain SQL streams several result sets") {
    session.save(classics());
    Texts cells;
    Meta meta;
    const Reply reply = session.execute(
        Statement(
            "SELECT id, price, details.absent FROM book WHERE MATCH(?) FACET genre; SHOW META",
            match_text("ocean")),
        [&](const Row& row) {
            if (row.result_set() == 0) {
                CHECK(row.uint64(0) == 2);
                CHECK(row.real(row.column("price")) == 12.25);
                CHECK(row.is_null(2));
                CHECK(error_of([&] { row.int64(1); }).path == "/price");
                CHECK(error_of([&] { row.text(3); }).code == Code::usage);
            }
            row.result_set() == 2 ? meta.read(row) : void(cells.emplace_back(row.text(0)));
        });
    CHECK(reply.result_sets == 3);
    CHECK(cells == Texts{"2", "sf"});
    CHECK(meta.total_found == 1);
    CHECK(session.meta().keywords.at(0).word == "ocean");
    CHECK(session.execute(Statement("DELETE FROM book WHERE id IN ?", Ids{1, 2})).affected_rows ==
          2);
}

TEST_CASE_METHOD(Library, "a warning is an error unless it is accepted") {
    Statement broken("REPLACE INTO note (id,body) VALUES (1,?)", "{");
    CHECK(error_of([&] { session.execute(broken); }).code == Code::warning);
    CHECK_THAT(session.execute(broken.accept_warnings()).warnings.at(0), contains("syntax error"));
}

TEST_CASE_METHOD(Library, "a session goes on after a refused statement or a throwing handler") {
    session.save(classics());
    for (const char* sql :
         {"SELECT nope FROM book; SHOW META", "SELECT id FROM book; SELECT nope FROM book"}) {
        CHECK_THAT(error_of([&] { session.execute(Statement(sql)); }).what(), contains("nope"));
    }
    CHECK(error_of([&] {
              session.execute(Statement("SELECT ?", std::string(8 << 20, 'x')));
          }).code == Code::refused_value);
    CHECK(store.stats().connections_opened == 1);
    const auto reenter = [&](const Row&) { books().count(); };
    CHECK(error_of([&] { session.execute(Statement("SELECT id FROM book"), reenter); }).code ==
          Code::usage);
    CHECK(books().count() == 5);
}

TEST_CASE_METHOD(Library, "a server that dies in the middle of the rows is an error") {
    std::vector<Book> large = numbered_books(200);
    for (Book& book : large) {
        book.genre.assign(50'000, 'x');
    }
    session.save(large);
    std::size_t rows = 0;
    const auto crash = [&](const Row&) {
        ++rows;
        server.stop();
    };
    CHECK(error_of([&] {
              session.execute(Statement("SELECT genre FROM book LIMIT 200"), crash);
          }).code == Code::connection_lost);
    CHECK(rows > 0);
    CHECK(rows < 200);
}

TEST_CASE_METHOD(Library, "the pool reuses connections and recovers after a restart") {
    session.save(classics());
    for (int i = 0; i < 5; ++i) {
        Session(store).query<Book>().count();
    }
    CHECK(store.stats().connections_opened == 2);
    server.stop();
    const SearchError error = error_of([&] { books().count(); });
    CHECK(error.code == Code::cannot_connect);
    CHECK_THAT(error.what(), contains("sql.sock"));
    server.start();
    CHECK(books().count() == 5);
    server.stop();
    server.start();
    CHECK(Session(store).remove<Book>(1));
    CHECK(books().count() == 4);
}

TEST_CASE_METHOD(Library,
                 "settings and transactions of plain SQL do not pass to the next session") {
    const Store single = store_of(server, 1);
    Session(single).execute(Statement("/* off */ SET autocommit=0"));
    Session(single).save(Book{1});
    CHECK(books().count() == 1);
}

/// Runs `work` in a forked child, and answers whether that answered true.
bool in_child(const std::function<bool()>& work) {
    const pid_t child = ::fork();
    if (child == 0) {
        try {
            ::_exit(work() ? 0 : 1);
        } catch (...) {
            ::_exit(2);
        }
    }
    int status = -1;
    return child > 0 && ::waitpid(child, &status, 0) == child && status == 0;
}

TEST_CASE_METHOD(Library, "a forked child leaves its parent's connections alone") {
    session.save(Book{1});
    SECTION("one in the pool") {
        session = Session(store);
        CHECK(in_child([&] {
            session.begin();
            session.save(Book{2});
            return true;
        }));
        session.save(Book{3});
    }
    SECTION("one that a session holds") {
        CHECK(in_child([&] {
            session.begin();
            session.save(Book{2});
            return books().count() == 1;
        }));
        session.save(Book{3});
    }
    SECTION("one in a transaction, which stays the parent's") {
        session.begin();
        session.save(Book{3});
        CHECK(in_child(
            [&] { return error_of([&] { session.commit(); }).code == Code::connection_lost; }));
        CHECK(in_child([&] {
            session = Session(store);
            return books().count() == 1;
        }));
        session.commit();
    }
    CHECK(store.stats().connections_opened == 1);
    CHECK(ids_of(Session(Store(options_for(server.endpoint()))).query<Book>()) == Ids{1, 3});
}

TEST_CASE("a forked child has the whole pool and does not end the server") {
    std::optional<Library> library(std::in_place);
    const Store single = store_of(library->server, 1);
    Session holder(single);
    holder.save(Book{1});
    CHECK(in_child([&] {
        const bool found = Session(single).find<Book>(1).has_value();
        library.reset();
        return found;
    }));
    CHECK(holder.query<Book>().count() == 1);
}

TEST_CASE_METHOD(Library, "threads share a small pool") {
    const Store small = store_of(server, 2);
    std::vector<std::future<void>> threads;
    threads.reserve(6);
    for (std::uint64_t thread = 0; thread < 6; ++thread) {
        threads.push_back(std::async(std::launch::async, [&, thread] {
            for (std::uint64_t i = 1; i <= 30; ++i) {
                Session(small).save(Book{thread * 100 + i});
            }
        }));
    }
    for (auto& thread : threads) {
        thread.get();
    }
    CHECK(books().count() == 180);
    CHECK(small.stats().connections_opened <= 2);
}

TEST_CASE_METHOD(Library, "a call times out on a full pool and on a silent server") {
    const Store single = store_of(server, 1);
    Session waiting(single);
    waiting.set_timeout(20ms);
    {
        Session holder(single);
        holder.meta();
        CHECK_THAT(error_of([&] { waiting.meta(); }).what(), contains("free connection"));
    }
    server.pause();
    CHECK(error_of([&] { waiting.meta(); }).code == Code::timed_out);
    // This time while it connects.
    CHECK(error_of([&] { waiting.meta(); }).code == Code::timed_out);
    server.resume();
    waiting.set_timeout(std::chrono::milliseconds::max());
    CHECK(waiting.query<Book>().count() == 0);
}

TEST_CASE_METHOD(Library, "another thread can cancel a blocking call") {
    books().count();
    const std::uint64_t before = store.stats().round_trips;
    server.pause();
    auto call = std::async(std::launch::async, [&] { return error_of([&] { books().count(); }); });
    while (store.stats().round_trips == before) {
        std::this_thread::sleep_for(1ms);
    }
    session.cancel();
    CHECK(call.get().code == Code::cancelled);
    server.resume();
    CHECK(error_of([&] { books().count(); }).code == Code::cancelled);
    CHECK(Session(store).query<Book>().count() == 0);
}

TEST_CASE("a store needs a whole endpoint") {
    for (const Endpoint& endpoint :
         {Endpoint{}, Endpoint{.host = "127.0.0.1"}, Endpoint{.port = 1}}) {
        CHECK(error_of([&] { Store{options_for(endpoint)}; }).code == Code::usage);
    }
}

TEST_CASE("TCP takes credentials and never falls back from TLS to plaintext") {
    const LocalServer server(library_indexes(), true);
    Endpoint endpoint = server.loopback_endpoint();
    endpoint.user = "reader";
    endpoint.password = "example";
    CHECK(Session(Store(options_for(endpoint))).query<Book>().count() == 0);
    endpoint.tls = Tls{};
    const SearchError error = error_of([&] { Session(Store(options_for(endpoint))).meta(); });
    CHECK(error.code == Code::cannot_connect);
    CHECK_THAT(error.what(), contains("SSL") || contains("TLS"));
}

TEST_CASE("a server that cannot start says why") {
    CHECK_THAT(error_of([] { LocalServer("index x {\nnonsense = 1\n}"); }).what(),
               contains("nonsense"));
}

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
}

} // namespace
} // namespace jsonplug::search::test
