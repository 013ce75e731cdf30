#pragma once

#include "transport/session_state.hpp"

#include <span>

// What saves, updates and removals share.
namespace jsonplug::search::detail {

/// The columns that an index has now. Throws SearchError for a distributed one.
Task writable_schema(SessionState& session, const std::string& index,
                     std::shared_ptr<const Schema>& schema);

/// With `json_autoconv_keynames` the server lowers the case of JSON keys, and no statement tells
/// that beforehand. This looks at `session.key_sample`, and throws SearchError if it has happened.
Task check_keys(SessionState& session);
Task commit_and_check_keys(SessionState& session);

/// `head WHERE id IN (...)`, as many times as the ids need.
std::vector<std::string> statements_by_id(const SessionState& session, std::string_view head,
                                          std::span<const std::uint64_t> ids);

} // namespace jsonplug::search::detail
