#pragma once

#include "mapping/model.hpp"

#include <jsonplug/search/detail/query_parts.hpp>

namespace jsonplug::search::detail {

/// Adds a condition to the clauses. What WHERE cannot test, or tests wrongly, goes into the
/// expression that is selected under an alias.
void add_filter(Clauses& clauses, const Predicate& predicate, const Model& model,
                const JsonObjectSerializer& serializer);

/// The place as a number. Without the cast, unsigned columns are signed in expressions, and JSON
/// values are cut to integers or sorted as text.
std::string as_number(const Location& location);

} // namespace jsonplug::search::detail
