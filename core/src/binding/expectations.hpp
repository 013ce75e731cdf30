#pragma once

#include "text/fault.hpp"
#include "text/numbers.hpp"
#include "types/type_details.hpp"

#include <string_view>

// Words the faults of documents that are JSON but do not fit their type.
namespace jsonplug::detail {

/// `text` is that of a string token.
[[gnu::cold]] Fault mismatch(const jsonplug_type& type, Token token, std::string_view text = {});
[[gnu::cold]] Fault unfit_number(const jsonplug_type& type, const Number& number);
[[gnu::cold]] Fault unknown_name(const jsonplug_type& type, std::string_view name);
[[gnu::cold]] Fault unknown_key(const jsonplug_type& record, std::string_view key);
[[gnu::cold]] Fault repeated_key(std::string_view key);
[[gnu::cold]] Fault missing_field(std::string_view name);
[[gnu::cold]] Fault tag_not_a_string(Token token);
/// `found` past the type's length means "more".
[[gnu::cold]] Fault wrong_length(const jsonplug_type& type, std::size_t found);

} // namespace jsonplug::detail
