#pragma once

#include <jsonplug/search/detail/query_parts.hpp>
#include <jsonplug/search/expression.hpp>
#include <jsonplug/search/results.hpp>

#include <array>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

namespace jsonplug::search {

/// A search for documents of type T that gives items of type Item. It runs on the session that
/// made it, and can be copied and run again. All calls throw SearchError.
template <class T, class Item = T> class Query {
public:
    /// Made by `Session::query`.
    explicit Query(detail::QueryParts parts) : parts_(std::move(parts)) {}

    /// Searches for a user's text, in which nothing is an operator. Several calls must all match.
    /// A word that the index would drop, split or cut matches nothing, or is refused.
    Query& match(std::string_view text, Words words = Words::all) {
        parts_.match({}, text, words);
        return *this;
    }

    /// As `match`, in one full-text field.
    Query& match_in(const AnyField<T>& field, std::string_view text, Words words = Words::all) {
        parts_.match({&field.path, 1}, text, words);
        return *this;
    }

    /// As `match`, in these full-text fields.
    Query& match_in(std::initializer_list<AnyField<T>> fields, std::string_view text,
                    Words words = Words::all) {
        std::vector<detail::Path> paths;
        for (const AnyField<T>& field : fields) {
            paths.push_back(field.path);
        }
        parts_.match(paths, text, words);
        return *this;
    }

    /// Takes the server's query syntax. Pass a user's text through `match_text` first.
    Query& match_syntax(std::string_view query) {
        parts_.match_syntax(query);
        return *this;
    }

    /// Keeps the documents that pass. Several calls must all hold.
    Query& where(const Condition<T>& condition) {
        parts_.where(condition.predicate);
        return *this;
    }

    /// Gives the `count` matches whose vectors are nearest to `vector`, the nearest first. For a
    /// `float_vector` column of Manticore that has a KNN index. It takes no match, order, group or
    /// facet.
    Query& nearest(const AnyField<T>& field, std::span<const float> vector, std::size_t count) {
        parts_.nearest(field.path, vector, count);
        return *this;
    }

    /// Each call adds a sort key. The default is by weight, then by id.
    Query& order_by(const Expression<T>& key, Order order = Order::ascending) {
        parts_.order_by(key.term, order);
        return *this;
    }

    /// Gives one item for each value: the group's first document by `order_in_group`.
    Query& group_by(const AnyField<T>& field) {
        parts_.group_by(field.path);
        return *this;
    }

    /// Adds a sort key for the documents inside each group.
    Query& order_in_group(const Expression<T>& key, Order order = Order::ascending) {
        parts_.order_in_group(key.term, order);
        return *this;
    }

    /// Passes over this many items.
    Query& offset(std::size_t items) {
        parts_.clauses.offset = items;
        return *this;
    }

    /// Without a limit, a query gives all its matches.
    Query& limit(std::size_t items) {
        parts_.clauses.limit = items;
        return *this;
    }

    /// Counts the matches for each value of a field: for all values, or the most frequent ones.
    Query& facet(AnyField<T> field, std::optional<std::size_t> limit = std::nullopt) {
        parts_.facet(std::move(field.path), limit);
        return *this;
    }

    /// Ranks by one of the server's built-in formulas.
    Query& ranker(Ranker ranker) {
        parts_.ranker(ranker);
        return *this;
    }

    /// Ranks by a formula of the server's ranking factors, such as `sum(lcs)*1000+bm25`.
    Query& rank_by(std::string_view formula) {
        parts_.rank_by(formula);
        return *this;
    }

    /// How much a match in this full-text field counts for the rank.
    Query& field_weight(const AnyField<T>& field, unsigned weight) {
        parts_.field_weight(field.path, weight);
        return *this;
    }

    /// Lets a missing agent give fewer matches and a warning, and not an error. The warnings are
    /// in the result of `fetch`, and in `Session::warnings`.
    Query& accept_partial_results() {
        parts_.clauses.accepts_partial = true;
        return *this;
    }

    /// Reads only the members of Projection, each from the member of T with the same key.
    template <class Projection> Query<T, Projection> select() const {
        detail::QueryParts parts = parts_;
        parts.project(detail::document_type<Projection>());
        return Query<T, Projection>(std::move(parts));
    }

    /// Fills a member of the items from an expression.
    template <class Member, class Owner>
    Query& with(Member Owner::* member, const Expression<T>& value) {
        parts_.project(detail::step_to<Item>(member), value.term);
        return *this;
    }

    /// The items, the facets and the metadata.
    Results<T, Item> fetch() const { return fetching().run(); }
    /// Only the items.
    std::vector<Item> to_vector() const { return fetch().items; }

    /// The first item, if there is any.
    std::optional<Item> first() const {
        std::vector<Item> items =
            Query(*this).limit(parts_.clauses.limit == 0U ? 0 : 1).to_vector();
        return items.empty() ? std::nullopt : std::optional<Item>(std::move(items.front()));
    }

    /// The number of matches, or of groups, whatever the limit.
    std::uint64_t count() const { return counting().run(); }

    /// Hands every match to `visit` in the order of the ids, holding one page at a time, and
    /// returns their number. `visit` may use the session.
    template <std::invocable<Item&&> Visit> std::uint64_t for_each(Visit visit) const {
        return visiting(std::move(visit)).run();
    }

    /// Changes numbers and multi-values of all matches, and returns how many were changed.
    template <std::same_as<Assignment<T>>... More>
    std::uint64_t update(const Assignment<T>& first, const More&... more) const {
        return updating(std::array{first.change, more.change...}).run();
    }

    /// Removes all matches, and returns their number.
    std::uint64_t remove() const { return removing().run(); }

    /// The search that `fetch` sends, before anything that it learns from the server.
    std::string sql() const { return parts_.sql(); }

private:
    friend class AsyncSession;
    using Counting = detail::Operation<std::uint64_t>;

    detail::Operation<Results<T, Item>> fetching() const {
        detail::Operation<Results<T, Item>> operation;
        Results<T, Item>& results = *operation.result;
        operation.job = parts_.fetch(results, detail::ItemList::of(results.items));
        return operation;
    }

    Counting counting() const {
        Counting operation;
        operation.job = parts_.count(*operation.result);
        return operation;
    }

    template <class Visit> Counting visiting(Visit visit) const {
        // Shared, because std::function must be able to copy what it holds.
        const auto state = std::make_shared<std::pair<Visit, std::vector<Item>>>(
            std::move(visit), std::vector<Item>());
        const auto deliver = [state] {
            for (Item& item : state->second) {
                state->first(std::move(item));
            }
        };
        Counting operation;
        operation.job =
            parts_.for_each(detail::ItemList::of(state->second), deliver, *operation.result);
        return operation;
    }

    Counting updating(std::span<const detail::Change> changes) const {
        Counting operation;
        operation.job = parts_.update(changes, *operation.result);
        return operation;
    }

    Counting removing() const {
        Counting operation;
        operation.job = parts_.remove(*operation.result);
        return operation;
    }

    detail::QueryParts parts_;
};

} // namespace jsonplug::search
