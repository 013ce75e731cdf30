#pragma once

#include <jsonplug/export.hpp>
#include <jsonplug/search/detail/members.hpp>
#include <jsonplug/search/detail/operation.hpp>
#include <jsonplug/search/detail/terms.hpp>
#include <jsonplug/search/results.hpp>
#include <jsonplug/search/statement.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jsonplug::search {

enum class Order : std::uint8_t { ascending, descending };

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
struct Model;

/// A vector of items, seen without their type.
struct ItemList {
    void* vector;
    void* (*append)(void* vector, std::size_t expected);
    void (*clear)(void* vector);

    template <class Item> static ItemList of(std::vector<Item>& items) {
        return {&items,
                [](void* vector, std::size_t expected) -> void* {
                    auto& list = *static_cast<std::vector<Item>*>(vector);
                    list.reserve(expected);
                    return std::addressof(list.emplace_back());
                },
                [](void* vector) { static_cast<std::vector<Item>*>(vector)->clear(); }};
    }
};

/// A query's clauses as SphinxQL.
struct Clauses {
    struct Facet {
        Path path;
        std::optional<std::size_t> limit;
    };
    struct Projected {
        std::size_t offset;
        std::string sql;
        bool in_json;
    };

    std::string index;
    std::string match;
    /// What WHERE can test itself, and what must be selected under an alias to be tested.
    std::string filters;
    std::string selected_filter;
    /// Expressions to sort or group by, each with a comma before it and an alias after it.
    std::string aliases;
    std::size_t alias_count = 0;
    std::string group;
    std::string group_key;
    std::string order_in_group;
    std::string order;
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
    void order_by(const Term& term, Order order);
    void order_in_group(const Term& term, Order order);
    void group_by(const Path& path);
    void facet(Path path, std::optional<std::size_t> limit);
    void ranker(Ranker ranker);
    void rank_by(std::string_view expression);
    void field_weight(const Path& path, unsigned weight);
    void project(const DocumentType& item);
    void project(std::size_t member_offset, const Term& term);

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
    void add_order(std::string& order, const Term& term, Order direction);
    std::string alias(std::string_view expression);

    std::shared_ptr<SessionState> session_;
    const Model* document_;
    const jsonplug_type* item_;
};

} // namespace detail
} // namespace jsonplug::search
