#pragma once

#include "queries/plan.hpp"

#include <span>

namespace jsonplug::search::detail {

/// One assignment of an update.
struct NewValue {
    Location location;
    Cell cell;
};

/// The server changes only what it is told to. This makes the change in C++ first, and throws
/// SearchError if a document would then fail its checks, or have another computed value than the
/// one that is stored. `ids` are the documents to change, in rising order.
Task check_effects(SessionState& session, const Plan& plan, std::span<const NewValue> values,
                   std::span<const std::uint64_t> ids);

} // namespace jsonplug::search::detail
