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
/// Gives rows of a value and its count, the most frequent first.
Select select_facet(const Plan& plan, const Location& location, std::optional<std::size_t> limit);

/// The columns of the items, for a query without groups.
std::shared_ptr<const Reading> reading_of(const Plan& plan);
std::string ranking_options(const Clauses& clauses);

} // namespace jsonplug::search::detail
