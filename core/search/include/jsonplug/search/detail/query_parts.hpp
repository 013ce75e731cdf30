#pragma once

#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/search/detail/members.hpp>
#include <jsonplug/search/detail/operation.hpp>
#include <jsonplug/search/detail/terms.hpp>
#include <jsonplug/search/results.hpp>
#include <jsonplug/search/statement.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jsonplug::codec {
struct Field;
}

namespace jsonplug::search {

/// The direction of a sort key.
enum class Order : std::uint8_t { ascending, descending };

/// The server's built-in ranking formulas, by its own names.
enum class Ranker : std::uint8_t {
    proximity_bm25,
    bm25,
    none,
    wordcount,
    proximity,
    matchany,
    fieldmask,
    sph04,
};

namespace detail {

class SessionState;
struct Filter;
struct Key;
struct Model;

/// A vector of items, seen without their type.
struct ItemList {
    using Fill = std::function<void(void*)>;

    void* vector;
    /// Adds an item, which `fill` reads into.
    void (*append)(void* vector, std::size_t expected, const Fill& fill);
    void (*clear)(void* vector);

    template <class Item> static ItemList of(std::vector<Item>& items) {
        return {&items,
                [](void* vector, std::size_t expected, const Fill& fill) {
                    auto& list = *static_cast<std::vector<Item>*>(vector);
                    list.reserve(expected);
                    list.push_back(jsonplug::detail::read_new<Item>(
                        [&](Type /*type*/, void* object) { fill(object); }));
                },
                [](void* vector) { static_cast<std::vector<Item>*>(vector)->clear(); }};
    }
};

/// What a query asks for. It becomes SphinxQL when it runs, as that depends on the server.
struct Clauses {
    struct Match {
        /// With commas between them. Empty for all.
        std::string fields;
        std::string text;
        /// None for query syntax.
        std::optional<Words> words;
    };
    struct SortKey {
        std::shared_ptr<const Key> key;
        Order order;
    };
    struct Facet {
        Path path;
        std::shared_ptr<const Key> key;
        std::optional<std::size_t> limit;
    };
    struct Projected {
        const codec::Field* field;
        std::shared_ptr<const Key> value;
    };

    const Model* model = nullptr;
    /// The type that the rows are read into.
    const codec::Node* item = nullptr;
    /// Quoted. Only writes name a cluster.
    std::string index;
    std::string written_index;
    std::vector<Match> matches;
    std::optional<std::uint64_t> only_id;
    std::vector<std::shared_ptr<const Filter>> conditions;
    /// The column and the vector of a nearest-neighbour query, as SphinxQL.
    std::string nearest_column;
    std::string nearest;
    std::shared_ptr<const Key> group;
    std::vector<SortKey> order_in_group;
    std::vector<SortKey> order;
    std::string ranker;
    std::string weights;
    std::vector<Facet> facets;
    std::vector<Projected> projected;
    std::size_t offset = 0;
    std::optional<std::size_t> limit;
    bool accepts_partial = false;
};

/// All of Query that does not depend on a C++ type. A job does not refer to the query it came from.
class JSONPLUG_API QueryParts {
public:
    QueryParts(std::shared_ptr<SessionState> session, const DocumentType& type,
               std::string_view index);

    void match(std::span<const Path> fields, std::string_view text, Words words);
    void match_syntax(std::string_view query);
    void where(const Predicate& predicate);
    void nearest(const Path& path, std::span<const float> vector, std::size_t count);
    void order_by(const Term& term, Order order);
    void order_in_group(const Term& term, Order order);
    void group_by(const Path& path);
    void facet(Path path, std::optional<std::size_t> limit);
    void ranker(Ranker ranker);
    void rank_by(std::string_view expression);
    void field_weight(const Path& path, unsigned weight);
    void project(const DocumentType& item);
    void project(const Step& member, const Term& term);

    std::string sql() const;
    Job fetch(Summary& summary, ItemList items) const;
    Job count(std::uint64_t& total) const;
    /// Fills `page` again and again, and calls `deliver` each time.
    Job for_each(ItemList page, std::function<void()> deliver, std::uint64_t& total) const;
    Job update(std::span<const Change> changes, std::uint64_t& affected) const;
    Job remove(std::uint64_t& affected) const;

    Clauses clauses;

private:
    void require_all_matches(std::string_view call) const;
    std::shared_ptr<const Key> look_up(const Term& term) const;
    std::shared_ptr<const Key> sort_key(const Term& term) const;
    std::shared_ptr<const Key> grouping_key(const Path& path) const;

    std::shared_ptr<SessionState> session_;
};

} // namespace detail
} // namespace jsonplug::search
