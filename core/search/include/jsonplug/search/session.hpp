#pragma once

#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/search/query.hpp>
#include <jsonplug/search/reply.hpp>
#include <jsonplug/search/snippet.hpp>
#include <jsonplug/search/statement.hpp>
#include <jsonplug/search/store.hpp>

#include <chrono>
#include <functional>
#include <optional>
#include <ranges>
#include <span>

namespace jsonplug::search {

/// A short-lived unit of work. It takes a connection at its first call, and gives it back when it
/// and its queries are gone. It runs one call at a time. All calls throw SearchError.
///
/// Where a call takes `index`, that replaces the index of the conventions. A replicated table of
/// Manticore is `cluster:table`.
class JSONPLUG_API Session {
public:
    /// It does not connect yet.
    explicit Session(const Store& store);
    Session(Session&&) noexcept = default;
    Session& operator=(Session&&) noexcept = default;

    /// Sends plain SphinxQL as it is, and hands each row to `on_row` as it arrives.
    Reply execute(const Statement& statement, RowHandler on_row = {}) {
        return executing(statement, std::move(on_row)).run();
    }

    /// SHOW META for this session's last search.
    Meta meta();

    /// Why the result of this session's last query was partial. Empty if it was whole.
    const std::vector<std::string>& warnings() const noexcept;

    /// Starts a search for documents of type T.
    template <class T> Query<T> query(std::string_view index = {}) const {
        return Query<T>(detail::QueryParts(state_, detail::document_type<T>(), index));
    }

    /// The document with this id, if there is one.
    template <class T> std::optional<T> find(std::uint64_t id, std::string_view index = {}) const {
        detail::QueryParts parts(state_, detail::document_type<T>(), index);
        parts.clauses.only_id = id;
        return Query<T>(std::move(parts)).first();
    }

    /// Inserts or replaces a document, or a range of them: all or none.
    template <class Saved> void save(Saved&& documents, std::string_view index = {}) {
        saving(documents, index).run();
    }

    /// Returns how many of the documents were there.
    template <class T>
    std::uint64_t remove(std::span<const std::uint64_t> ids, std::string_view index = {}) {
        return removing(detail::document_type<T>(), ids, index).run();
    }

    /// Returns whether the document was there.
    template <class T> bool remove(std::uint64_t id, std::string_view index = {}) {
        return remove<T>(std::span(&id, 1), index) != 0;
    }

    /// One snippet for each text, around the words of a user's search.
    template <class T>
    std::vector<Snippet> snippets(std::span<const std::string> texts, std::string_view words,
                                  const SnippetOptions& options = {}) {
        return excerpting(detail::document_type<T>(), texts, words, options).run();
    }

    /// A transaction covers saves and removals on one index. It is rolled back unless committed.
    void begin() { beginning().run(); }
    /// Applies the open transaction. Without one, it throws.
    void commit() { committing().run(); }
    /// Discards the open transaction, if there is one. After a failed one, the session works again.
    void rollback() { rolling_back().run(); }

    /// Replaces the store's time-out for later round trips.
    void set_timeout(std::chrono::milliseconds timeout);

    /// Ends the running call and fails all later ones. Any thread may call this.
    void cancel();

private:
    friend class AsyncSession;
    /// Calls its argument for each document.
    using Documents = std::function<void(const std::function<void(const void*)>&)>;

    template <class T> detail::Operation<void> saving(T&& documents, std::string_view index) const {
        if constexpr (std::ranges::input_range<T>) {
            using Document = std::ranges::range_value_t<T>;
            return saving(detail::document_type<Document>(), index, [&](const auto& take) {
                for (const Document& document : documents) {
                    take(std::addressof(document));
                }
            });
        } else {
            return saving(std::span(std::addressof(documents), 1), index);
        }
    }

    detail::Operation<void> saving(const detail::DocumentType& type, std::string_view index,
                                   const Documents& documents) const;
    detail::Operation<Reply> executing(const Statement& statement, RowHandler on_row) const;
    detail::Operation<std::uint64_t> removing(const detail::DocumentType& type,
                                              std::span<const std::uint64_t> ids,
                                              std::string_view index) const;
    detail::Operation<std::vector<Snippet>> excerpting(const detail::DocumentType& type,
                                                       std::span<const std::string> texts,
                                                       std::string_view words,
                                                       const SnippetOptions& options) const;
    detail::Operation<void> beginning() const;
    detail::Operation<void> committing() const;
    detail::Operation<void> rolling_back() const;

    std::shared_ptr<detail::SessionState> state_;
};

} // namespace jsonplug::search
