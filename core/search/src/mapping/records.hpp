#pragma once

#include <jsonplug/detail/type_info.hpp>
#include <jsonplug/search/detail/terms.hpp>

#include <span>
#include <string_view>

// A struct has one descriptor for writing and one for reading. They differ where it has getters or
// is made by a constructor, but have the same keys.
namespace jsonplug::search::detail {

/// The descriptor for a use. Throws SearchError for a type that goes only the other way.
const jsonplug_type& require_use(const jsonplug_type& type, jsonplug::detail::Use use);
/// What a new object is read into.
const jsonplug_type& read_record(const jsonplug_type& type);
/// The descriptor whose offsets are those of the members: that for writing, if there is one.
const jsonplug_type& stored_record(const jsonplug_type& type);

/// The fields of a struct that can be a row. Throws SearchError for any other type.
std::span<const jsonplug_field> row_fields(const jsonplug_type& record);
/// Null if there is none.
const jsonplug_field* field_named(const jsonplug_type& record, std::string_view key);
/// The field of the member that `steps` starts with, or null. It takes that step off, and further
/// ones as long as they lead through flattened structs.
const jsonplug_field* take_member(const jsonplug_type& record, std::span<const Step>& steps);

std::string_view key_of(const jsonplug_field& field);
bool is_computed(const jsonplug_field& field);
/// False for a field with a getter, and for a constant.
bool holds_member(const jsonplug_field& field, std::size_t offset);

} // namespace jsonplug::search::detail
