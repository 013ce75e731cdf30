#include "search/library.hpp"
#include "support/catch.hpp"

#include <jsonplug/search/async.hpp>

#include <boost/asio/bind_cancellation_slot.hpp>
#include <boost/asio/cancellation_signal.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace jsonplug::search::test {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;

/// A completion handler that keeps how the call ended.
struct Ending {
    std::optional<std::exception_ptr> failure;

    auto handler() {
        return [this](const std::exception_ptr& thrown, auto&&...) { failure = thrown; };
    }

    bool succeeded() const { return failure && !*failure; }

    Code code() const {
        REQUIRE((failure && *failure));
        return error_of([&] { std::rethrow_exception(*failure); }).code;
    }
};

struct Async : Library {
    asio::io_context io;
    AsyncSession async{store, io.get_executor()};
    Ending ending;

    /// Goes on until only waiting is left to do.
    void settle() {
        io.restart();
        io.poll();
    }

    void finish() {
        io.restart();
        io.run();
    }
};

asio::awaitable<void> use_every_call(AsyncSession& session) {
    const auto& token = asio::use_awaitable;
    const std::vector<Book> saved = classics();
    co_await session.async_begin(token);
    co_await session.async_save(saved, token);
    co_await session.async_commit(token);

    const Query<Book> planets = session.query<Book>().match("planet").facet(&Book::year);
    const Results<Book> results = co_await session.async_fetch(planets, token);
    CHECK(results.items.size() == 3);
    CHECK(results.facet(&Book::year).size() == 3);

    const Assignment<Book> cheap = set(&Book::price, 1);
    const std::uint64_t updated = co_await session.async_update(planets, cheap, token);
    float total = 0;
    const auto add = [&](Book&& book) { total += book.price; };
    co_await session.async_for_each(planets, add, token);
    CHECK(updated == 3);
    CHECK(total == 3);

    co_await session.async_begin(token);
    const std::uint64_t removed = co_await session.async_remove(planets, token);
    co_await session.async_rollback(token);
    const std::uint64_t left = co_await session.async_count(planets, token);
    CHECK(removed == 3);
    CHECK(left == 3);

    const Statement statement("DELETE FROM book WHERE id=?", 5);
    const Reply reply = co_await session.async_execute(statement, nullptr, token);
    CHECK(reply.affected_rows == 1);

    const std::vector<std::string> texts{"a b"};
    const SnippetOptions options;
    const auto snippets = co_await session.async_snippets<Book>(texts, "b", options, token);
    CHECK(snippets.at(0).html() == "a <b>b</b>");
}

TEST_CASE_METHOD(Async, "every call can be awaited") {
    asio::co_spawn(io, use_every_call(async), ending.handler());
    finish();
    REQUIRE(ending.failure);
    if (*ending.failure) {
        std::rethrow_exception(*ending.failure);
    }
}

TEST_CASE_METHOD(Async, "a refused call fails through its handler and not inside the call") {
    async.async_save(Note{1, {"{"}}, ending.handler());
    CHECK_FALSE(ending.failure);
    finish();
    CHECK(ending.code() == Code::refused_value);
}

TEST_CASE_METHOD(Async, "one thread runs more sessions than the pool has connections") {
    std::vector<Ending> endings(40);
    for (std::size_t i = 0; i < endings.size(); ++i) {
        AsyncSession(store, io.get_executor())
            .async_save(Book{.id = i + 1, .genre = std::string(300'000, 'x')},
                        endings[i].handler());
    }
    finish();
    CHECK(std::ranges::all_of(endings, &Ending::succeeded));
    CHECK(store.stats().connections_opened <= 8);
    CHECK(books().count() == 40);
}

TEST_CASE_METHOD(Async, "a call that waits for a silent server can be ended") {
    if (GENERATE(true, false)) {
        async.meta();
    }
    server.pause();
    asio::cancellation_signal signal;
    const auto start = [&] {
        async.async_count(async.query<Book>(),
                          asio::bind_cancellation_slot(signal.slot(), ending.handler()));
    };
    SECTION("by its time-out") {
        async.set_timeout(20ms);
        start();
        finish();
        CHECK(ending.code() == Code::timed_out);
    }
    SECTION("by a cancellation signal") {
        start();
        settle();
        CHECK_FALSE(ending.failure);
        signal.emit(asio::cancellation_type::terminal);
        finish();
        CHECK(ending.code() == Code::cancelled);
    }
    SECTION("by a signal before it has started") {
        start();
        signal.emit(asio::cancellation_type::terminal);
        finish();
        CHECK(ending.code() == Code::cancelled);
    }
    SECTION("by the end of its io_context") {
        asio::io_context brief;
        AsyncSession(store, brief.get_executor())
            .async_count(async.query<Book>(), ending.handler());
        brief.poll();
        CHECK_FALSE(ending.failure);
    }
    server.resume();
    async.set_timeout(30s);
    CHECK(async.query<Book>().count() == 0);
}

TEST_CASE_METHOD(Async, "a second call on a busy session is refused and leaves the first alone") {
    server.pause();
    Ending second;
    async.async_count(async.query<Book>(), ending.handler());
    async.async_count(async.query<Book>(), second.handler());
    settle();
    CHECK(second.code() == Code::usage);
    server.resume();
    finish();
    CHECK(ending.succeeded());
}

TEST_CASE_METHOD(Async, "a write whose connection breaks is not sent again") {
    async.save(Book{1});
    server.pause();
    async.async_save(Book{2}, ending.handler());
    settle();
    server.stop();
    server.start();
    finish();
    CHECK(ending.code() == Code::connection_lost);
    CHECK(ids_of(async.query<Book>()) == Ids{1});
}

} // namespace
} // namespace jsonplug::search::test
