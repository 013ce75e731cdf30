#pragma once

#include "types/type_details.hpp"

namespace jsonplug::detail {

/// Makes a completed type findable by `find_type`.
void register_type(const TypeInfo& type);

/// The converter of a late-bound type. Throws ConversionError if none is registered. Like
/// `find_type`, finding one takes no lock and does not allocate.
const RunTimeConverter& converter_of(const jsonplug_type& type);

} // namespace jsonplug::detail
