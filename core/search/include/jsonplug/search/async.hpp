#pragma once

#include <jsonplug/search.hpp>
#include <jsonplug/search/detail/asio_driver.hpp>

namespace jsonplug::search {

/// A Session whose calls also come in Asio's asynchronous form.
///
/// Each takes a completion token, and completes with a `std::exception_ptr` and the result of the
/// blocking form, so `co_await` throws what that throws. Each supports terminal cancellation. The
/// arguments are copied before the call returns, and the operation keeps the session's state alive.
class AsyncSession : public Session {
    template <class Result, class Token, class Prepare>
    auto launch(Token& token, const Prepare& prepare) const {
        return boost::asio::async_compose<Token, typename detail::Completion<Result>::Signature>(
            detail::AsioDriver<Result>(executor_, prepare), token, executor_);
    }

public:
    using executor_type = boost::asio::any_io_executor;

    /// Its operations run on `executor`.
    AsyncSession(const Store& store, executor_type executor)
        : Session(store), executor_(std::move(executor)) {}

    /// The one that its operations run on.
    executor_type get_executor() const noexcept { return executor_; }

    /// As `execute`.
    template <class Token>
    auto async_execute(const Statement& statement, RowHandler on_row, Token token) {
        return launch<Reply>(token, [&] { return executing(statement, std::move(on_row)); });
    }

    /// As `Query::fetch`. Here and below, a query runs on the session that made it.
    template <class T, class Item, class Token>
    auto async_fetch(const Query<T, Item>& query, Token token) {
        return launch<Results<T, Item>>(token, [&] { return query.fetching(); });
    }

    /// As `Query::count`.
    template <class T, class Item, class Token>
    auto async_count(const Query<T, Item>& query, Token token) {
        return launch<std::uint64_t>(token, [&] { return query.counting(); });
    }

    /// As `Query::for_each`.
    template <class T, class Item, std::invocable<Item&&> Visit, class Token>
    auto async_for_each(const Query<T, Item>& query, Visit visit, Token token) {
        return launch<std::uint64_t>(token, [&] { return query.visiting(std::move(visit)); });
    }

    /// As `Query::update`.
    template <class T, class Token>
    auto async_update(const Query<T>& query, const std::vector<Assignment<T>>& assignments,
                      Token token) {
        return launch<std::uint64_t>(token, [&] {
            std::vector<detail::Change> changes;
            changes.reserve(assignments.size());
            for (const Assignment<T>& assignment : assignments) {
                changes.push_back(assignment.change);
            }
            return query.updating(changes);
        });
    }

    /// The same with one assignment.
    template <class T, class Token>
    auto async_update(const Query<T>& query, const Assignment<T>& assignment, Token token) {
        return launch<std::uint64_t>(token,
                                     [&] { return query.updating({&assignment.change, 1}); });
    }

    /// As `Query::remove`.
    template <class T, class Token> auto async_remove(const Query<T>& query, Token token) {
        return launch<std::uint64_t>(token, [&] { return query.removing(); });
    }

    /// As `save`.
    template <class T, class Token>
    auto async_save(T&& documents, std::string_view index, Token token) {
        return launch<void>(token, [&] { return saving(documents, index); });
    }

    /// The same with the index of the conventions.
    template <class T, class Token> auto async_save(T&& documents, Token token) {
        return async_save(documents, {}, std::move(token));
    }

    /// As `snippets`.
    template <class T, class Token>
    auto async_snippets(std::span<const std::string> texts, std::string_view words,
                        const SnippetOptions& options, Token token) {
        return launch<std::vector<Snippet>>(
            token, [&] { return excerpting(detail::document_type<T>(), texts, words, options); });
    }

    /// As `begin`.
    template <class Token> auto async_begin(Token token) {
        return launch<void>(token, [&] { return beginning(); });
    }

    /// As `commit`.
    template <class Token> auto async_commit(Token token) {
        return launch<void>(token, [&] { return committing(); });
    }

    /// As `rollback`.
    template <class Token> auto async_rollback(Token token) {
        return launch<void>(token, [&] { return rolling_back(); });
    }

private:
    executor_type executor_;
};

} // namespace jsonplug::search
