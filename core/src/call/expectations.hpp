#pragma once

#include "text/codec.hpp"
#include "text/mistake.hpp"

#include <jsonplug/codec/call.hpp>

#include <optional>

// The words for values that do not fit their type.
namespace jsonplug::detail {

/// For any fault but one of syntax, of depth, or with an exception.
Mistake unexpected_value(Fault fault);

/// The same mistake with nothing of the document in its reason.
Mistake concealed(Mistake mistake, const Fault& fault);

/// The end of a reason, where no alternative fits by shape.
std::string other_alternatives(const Node& choice, const Alternative& closest);

/// For an item that no type takes.
std::optional<Mistake> unreadable_item(const Item& item);

/// "null", "an array".
std::string description_of(const Item& item);

} // namespace jsonplug::detail
