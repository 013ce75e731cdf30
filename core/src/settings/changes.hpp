#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/plan.hpp>
#include <jsonplug/codec/syntax_tree.hpp>

namespace jsonplug::detail {

/// An edit that owns its path, which has the keys as the file spells them.
struct Change {
    std::uint32_t action;
    std::vector<std::string> path;
    const Part* value = nullptr;
};

/// The same place in several documents. Each is null where its document does not have that.
struct Versions {
    const Part* before = nullptr;
    const Part* after = nullptr;
    const Part* file = nullptr;
    /// What the file alone reads as, with the type's initial values.
    const Part* file_as_read = nullptr;
};

/// What turns `before` into `after` in the file, to be done in order. A value has nothing that only
/// another layer has given to `before`. New parts go to the tree. Throws Error.
std::vector<Change> find_changes(const Node& type, const Versions& roots, SyntaxTree& tree);

} // namespace jsonplug::detail
