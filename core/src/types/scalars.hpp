#pragma once

#include "text/numbers.hpp"

#include <jsonplug/codec/call.hpp>

#include <string>

// The rules for scalars: which items a type takes, and what it makes of them.
namespace jsonplug::detail {

/// As Call::store.
Judgement store_scalar(const Node& type, const Item& item, void* object, Call& call);

/// As an integer member takes it. The call learns if only the text could tell for sure.
std::optional<Integer> whole_number(const Number& number, Call& call) noexcept;

/// As Call::number_for_format.
Item number_for_format(const Item& item, bool has_decimals) noexcept;

/// As Call::is_same.
bool is_same_scalar(const Item& a, const Item& b) noexcept;

/// As Call::spell, in `buffer`. It throws ConversionError for the text of a time that is none.
Text spell(const Item& item, std::string& buffer);

} // namespace jsonplug::detail
