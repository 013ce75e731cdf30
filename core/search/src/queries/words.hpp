#pragma once

#include "queries/plan.hpp"
#include "transport/session_state.hpp"

namespace jsonplug::search::detail {

/// The server searches for what its index keeps of a text, and passes over the rest. This asks
/// what that is, and narrows the plan's matches or throws SearchError, so that none finds more than
/// it says.
Task check_words(SessionState& session, Plan& plan);

} // namespace jsonplug::search::detail
