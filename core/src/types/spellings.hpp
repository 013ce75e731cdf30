#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/plan.hpp>

#include <string>

// The texts that stand for another scalar: untyped ones, and durations with units.
namespace jsonplug::detail {

/// Whether `as_taken_by` has anything to do. The type is null inside a tree.
bool is_spelling(const Node* type, const Item& item) noexcept;

/// The item that the type sees, which may refer to `digits`. A fault says why there is none.
Item as_taken_by(const Node* type, const Item& item, std::string& digits);

} // namespace jsonplug::detail
