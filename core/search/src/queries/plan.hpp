#pragma once

#include "dialect.hpp"
#include "queries/comparison.hpp"
#include "queries/warnings.hpp"

#include <jsonplug/search/detail/query_parts.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace jsonplug::search::detail {

/// A condition, with its places looked up.
struct Filter {
    Filter(const Predicate& predicate, const Model& model, const JsonObjectSerializer& serializer);

    Predicate::Kind kind;
    /// Either this or the parts.
    std::optional<Comparison> comparison;
    std::vector<Filter> parts;
};

/// Something to sort by, group by or project.
struct Key {
    Term::Kind kind;
    /// For a field, an aggregate and a group's key.
    std::optional<Location> location{};
    /// For any other but a group's size.
    std::string sql{};

    /// Whether its value is that of a whole group: an aggregate, the size or the key.
    bool is_of_group() const noexcept {
        return kind != Term::Kind::path && kind != Term::Kind::weight && kind != Term::Kind::raw;
    }

    /// For a key that is known to have a location.
    const Location& place() const {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the caller knows.
        return *location;
    }
};

/// All that the query sorts by, groups by or computes.
std::vector<const Key*> keys_of(const Clauses& clauses);

/// A query, and what the server has told about the index. The SQL is written from both.
class Plan {
public:
    explicit Plan(Clauses query, Dialect server = Dialect::sphinx)
        : clauses(std::move(query)), dialect(server), warnings{clauses.accepts_partial} {}

    /// Calls `visit` for each comparison of the conditions.
    void for_each_comparison(const std::function<void(const Comparison&)>& visit) const;
    /// Null without `group_by`.
    const Location* group() const;
    /// Null if the schema is not known, or lacks the column.
    const Attribute* attribute_of(const Location& location) const;
    /// Whether this is a list that may repeat an element, unlike a multi-value.
    bool is_json_list(const Location& location) const;

    /// Turns the matches and conditions into SQL. It comes before `head`, and again after
    /// `misjudged` changes.
    void write_conditions();
    /// `SELECT list ... WHERE ...`. `also` is a further expression that must be true, and
    /// `narrowing` a range of ids or a search for neighbours.
    std::string head(std::string_view list, std::string_view also = {},
                     const Test& narrowing = {}) const;
    /// The same without the conditions that WHERE cannot test, so with more matches.
    std::string wider_head(std::string_view list, std::string_view also,
                           const Test& narrowing = {}) const;
    /// The last step for every statement.
    std::string finished(std::string sql) const;

    Clauses clauses;
    Dialect dialect;
    /// Null for a query that tests, sorts and groups nothing but ids.
    std::shared_ptr<const Schema> schema;
    /// The comparisons that the server may get wrong, as `write_conditions` has found.
    std::vector<const Comparison*> doubted;
    /// The ids of the documents that the server gets wrong, with commas between them.
    std::map<const Comparison*, std::string> misjudged;
    /// The server would sort, group or add up unlike C++, so the client does that.
    bool is_evaluated_here = false;
    /// For an update or a removal.
    bool changes_documents = false;
    /// They come in as the plan is run, and change nothing in it.
    mutable Warnings warnings;

private:
    void write_matches();
    void write_condition(const Filter& filter);
    bool can_join_where(const Comparison& comparison) const;
    Test test_of(const Filter& filter);

    std::string match_;
    /// What WHERE can test itself, and what must be selected under an alias to be tested.
    std::string filters_;
    std::string selected_filter_;
    std::vector<const Comparison*> in_where_;
};

} // namespace jsonplug::search::detail
