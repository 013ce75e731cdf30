#include "search/library.hpp"
#include "support/catch.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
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

TEST_CASE_METHOD(Library, "an error quotes none of the user's values") {
    session.save(Book{.id = 1, .genre = "secret"});
    struct Misread {
        int genre;
    };
    const std::vector<std::function<void()>> mistakes{
        [&] { session.execute(Statement("SELECT id FROM book WHERE OR genre=?", "secret")); },
        [&] { session.execute(Statement("SELECT IN(genre,5,?) FROM book", "it's secret")); },
        [&] {
            session.execute(Statement("REPLACE INTO note (id,body) VALUES (1,?)", "{a:secret"));
        },
        [&] { Statement("SELECT 'secret"); },
        [&] { books().match_syntax("a | | secret").count(); },
        [&] { books().match_syntax("@secret a").count(); },
        [&] { books().match("secret\xc3\xa9").count(); },
        [&] { books().select<Misread>().fetch(); },
        [&] { books().update(set(&Book::year, -54321)); },
        [&] { session.save(Note{1, {"[54321e30]"}}); }};
    for (const auto& mistake : mistakes) {
        CHECK_THAT(error_of(mistake).what(), !contains("secret") && !contains("54321"));
    }
    CHECK_THAT(error_of(mistakes[0]).what(), contains("at byte 26"));
}

std::size_t inheritable_sockets() {
    std::size_t count = 0;
    for (int descriptor = 0; descriptor < 256; ++descriptor) {
        struct stat status{};
        const bool is_socket = ::fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode);
        count += is_socket && (::fcntl(descriptor, F_GETFD) & FD_CLOEXEC) == 0 ? 1U : 0U;
    }
    return count;
}

TEST_CASE("a connection leaves SIGPIPE and the program's children alone") {
    const auto before = std::signal(SIGPIPE, SIG_DFL);
    const std::size_t sockets = inheritable_sockets();
    const LocalServer server(library_indexes(), true);
    StoreOptions options =
        options_for(GENERATE(false, true) ? server.endpoint() : server.loopback_endpoint());
    options.max_statement_bytes = SIZE_MAX;
    Session session{Store(options)};
    session.meta();
    CHECK(inheritable_sockets() == sockets);
    // The server hangs up while this is being sent.
    CHECK(error_of([&] {
              session.execute(Statement("SELECT ?", std::string(40 << 20, 'x')));
          }).code == Code::connection_lost);
    CHECK(std::signal(SIGPIPE, before) == SIG_DFL);
}

} // namespace
} // namespace jsonplug::search::test
