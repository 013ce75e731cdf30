#pragma once

#include "transport/session_state.hpp"

#include <span>

// What saves, updates and removals share.
namespace jsonplug::search::detail {

/// The columns that an index has now. Throws SearchError for a distributed one.
Task writable_schema(SessionState& session, const std::string& index,
                     std::shared_ptr<const Schema>& schema);

/// `head WHERE id IN (...)`, as many times as the ids need.
std::vector<std::string> statements_by_id(const SessionState& session, std::string_view head,
                                          std::span<const std::uint64_t> ids);

} // namespace jsonplug::search::detail
