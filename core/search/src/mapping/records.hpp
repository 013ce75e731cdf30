#pragma once

#include "mapping/cell.hpp"

#include <jsonplug/detail/type_info.hpp>
#include <jsonplug/search/detail/terms.hpp>

#include <span>
#include <string_view>

// A struct has one descriptor for writing and one for reading. They differ where it has getters or
// is made by a constructor, but have the same keys.
namespace jsonplug::search::detail {

/// The descriptor for a use. Throws SearchError for a type that goes only the other way.
const codec::Node& require_use(const codec::Node& type, Use use);
/// What a new object is read into.
const codec::Node& read_record(const codec::Node& type);
/// The descriptor whose offsets are those of the members: that for writing, if there is one.
const codec::Node& stored_record(const codec::Node& type);

/// The fields of a struct that can be a row. Throws SearchError for any other type.
std::span<const codec::Field> row_fields(const codec::Node& record);
/// Null if there is none.
const codec::Field* field_named(const codec::Node& record, std::string_view key);
/// The field of the member that `steps` starts with, or null. It takes that step off, and further
/// ones as long as they lead through flattened structs.
const codec::Field* take_member(const codec::Node& record, std::span<const Step>& steps);

std::string_view key_of(const codec::Field& field);
bool is_computed(const codec::Field& field);
/// False for a field with a getter, and for a constant.
bool holds_member(const codec::Field& field, std::size_t offset);

} // namespace jsonplug::search::detail
