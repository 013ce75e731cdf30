#pragma once

#include "queries/plan.hpp"
#include "queries/select.hpp"

// The SELECTs of a planned query.
namespace jsonplug::search::detail {

/// A SELECT, and the members that its columns are read into.
struct ItemSelect {
    Select select;
    std::shared_ptr<const Reading> reading;
};

/// Throws SearchError for a projected member that has no value.
ItemSelect select_items(const Plan& plan);
Select select_count(const Plan& plan);
/// Counts the matches, also of a query with groups.
Select select_ungrouped_count(const Plan& plan);
/// Gives rows of a value and its count, the most frequent first.
Select select_facet(const Plan& plan, const Location& location, std::optional<std::size_t> limit);

/// `SELECT list ... ORDER BY ...`, for a query without groups.
std::string sorted_select(const Plan& plan, std::string list);
/// Whether the server has room for these keys, with those that it needs to get them right.
bool can_sort_by(const Plan& plan, const std::vector<Clauses::SortKey>& keys);
/// Selects the value as it is stored.
std::string as_stored(const Location& location);

/// The columns of the items, for a SELECT without groups.
std::shared_ptr<const Reading> reading_of(const Plan& plan);
std::string ranking_options(const Clauses& clauses);

} // namespace jsonplug::search::detail
