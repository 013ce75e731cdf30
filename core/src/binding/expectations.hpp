#pragma once

#include "text/fault.hpp"
#include "text/numbers.hpp"
#include "types/type_details.hpp"

#include <jsonplug/common/tape_node.hpp>

#include <optional>
#include <string>
#include <string_view>

// Words the faults of values that do not fit their type.
namespace jsonplug::detail {

/// `text` is that of a string token.
[[gnu::cold]] Fault mismatch(const jsonplug_type& type, Token token, std::string_view text = {});
/// The type is null for a tag.
[[gnu::cold]] Fault unwanted_bytes(const jsonplug_type* type);
[[gnu::cold]] Fault unfit_number(const jsonplug_type& type, const Number& number);
[[gnu::cold]] Fault out_of_bounds(const jsonplug_type& type, std::string_view found);
[[gnu::cold]] Fault wrong_constant(const jsonplug_type& type, std::string_view found);
[[gnu::cold]] Fault unknown_name(const jsonplug_type& type, std::string_view name);
[[gnu::cold]] Fault unknown_key(const jsonplug_type& record, std::string_view key);
[[gnu::cold]] Fault repeated_key(std::string_view key);
[[gnu::cold]] Fault missing_field(std::string_view name);
/// Of a list or a positional record. `found` past the most means "more".
[[gnu::cold]] Fault wrong_length(const jsonplug_type& type, std::size_t found);
/// Of a text or a map with bounds.
[[gnu::cold]] Fault wrong_size(const jsonplug_type& type, std::uint64_t found);

[[gnu::cold]] Fault wrong_kind_of_tag(const jsonplug_type& choice, Token token);
[[gnu::cold]] Fault missing_tag_key(const jsonplug_type& choice);
[[gnu::cold]] Fault second_tag_key(std::string_view key);
[[gnu::cold]] Fault no_room_for_tag(const jsonplug_type& alternative);
/// The end of a reason, where no alternative fits by shape.
[[gnu::cold]] std::string other_alternatives(const jsonplug_type& choice, std::size_t closest);

/// For a node that JSON has nothing to show for.
std::optional<Fault> unreadable_fault(TapeNode node);
/// Inside a handler: the fault, if the application's code threw to refuse a value.
[[gnu::cold]] std::optional<Fault> current_refusal();

/// As it stood in the document or, without that, as core would write it. A long one is cut.
[[gnu::cold]] std::string spelling_of(const Number& number);

} // namespace jsonplug::detail
