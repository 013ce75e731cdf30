#pragma once

#include "queries/plan.hpp"
#include "transport/session_state.hpp"

namespace jsonplug::search::detail {

/// Asks the server what the SQL depends on, and completes the plan. Throws SearchError for a query
/// that would give a wrong answer on this index. A schema that the plan already has is kept.
Task prepare(SessionState& session, Plan& plan);

} // namespace jsonplug::search::detail
