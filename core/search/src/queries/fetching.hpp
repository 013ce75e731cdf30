#pragma once

#include "queries/select.hpp"

// Runs the queries that read.
namespace jsonplug::search::detail {

/// The batch that answers the whole query.
Search search_of(const Plan& plan);

Task fetch_all(SessionState& session, Plan plan, ItemList items, Summary& summary);
Task count_all(SessionState& session, Plan plan, std::uint64_t& total);
/// Fills `page` again and again, and calls `deliver` each time.
Task scan(SessionState& session, Plan plan, ItemList page, std::function<void()> deliver,
          std::uint64_t& total);

} // namespace jsonplug::search::detail
