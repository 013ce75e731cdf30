#pragma once

#include "transport/session_state.hpp"

#include <string>
#include <vector>

namespace jsonplug::search::detail {

/// A healthy agent's answer, or the batch that it was sent, was too large. Smaller steps will do.
class TooMuchAtOnce : public SearchError {
public:
    using SearchError::SearchError;
};

/// What the server has warned of in all the round trips of one query.
struct Warnings {
    /// Throws SearchError unless the reply has no warning, or they are accepted.
    void take(const Reply& reply);

    bool are_accepted = false;
    std::vector<std::string> texts{};
};

/// One round trip of a query. It may throw TooMuchAtOnce after some of the rows.
Task ask(SessionState& session, std::string_view sql, const RowHandler& on_row, Warnings& warnings);

/// Runs `work`, and sets `has_fitted` to whether it ended without TooMuchAtOnce.
Task attempt(Task work, bool& has_fitted);

} // namespace jsonplug::search::detail
