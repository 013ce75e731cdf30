#pragma once

#include "queries/plan.hpp"

#include <jsonplug/search/results.hpp>

// Sorts, groups and adds up in C++, where the server would round or cannot send all at once. Only
// the values that this takes are fetched for all matches.
namespace jsonplug::search::detail {

/// An item of a query's answer.
struct Outcome {
    /// The document, or the first one of the group.
    std::uint64_t id = 0;
    /// The text of each projected value for which `is_of_group` holds, unless it is missing.
    std::vector<std::optional<std::string>> values{};
};

struct Evaluated {
    /// Those between the offset and the limit.
    std::vector<Outcome> items;
    /// For a query with groups or aggregates.
    std::optional<std::uint64_t> groups;
};

/// Takes the matches from `plan`, and the order, grouping, projection and window from `asked`.
Task evaluate(SessionState& session, const Plan& plan, const Clauses& asked, Evaluated& evaluated);

/// Fetches the outcomes' documents, and reads them into items.
Task read_outcomes(SessionState& session, const Plan& plan, std::span<const Outcome> outcomes,
                   ItemList items);

} // namespace jsonplug::search::detail
