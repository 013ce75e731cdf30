#pragma once

#include "queries/plan.hpp"

#include <jsonplug/search/results.hpp>

// The server spreads the documents of some values over several rows, which are added up here.
namespace jsonplug::search::detail {

/// Whether that can happen at this place: 5 and 5.0, a default and its spelling in the JSON, or on
/// Sphinx a list of small and large integers, which it counts as one value.
bool needs_merging(const Plan& plan, const Location& location);

/// Makes one row of each value, the most frequent first. Returns whether that changed a count.
bool merge_values(FacetRows& rows, const Location& location);

} // namespace jsonplug::search::detail
