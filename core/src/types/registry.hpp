#pragma once

#include "types/type_details.hpp"

namespace jsonplug::detail {

/// Makes a completed type findable by `find_type`.
void register_type(const TypeInfo& type);

/// The converter of a late-bound type. Throws ConversionError if none is registered. Like
/// `find_type`, finding one takes no lock and does not allocate.
const RunTimeConverter& converter_of(const jsonplug_type& type);

/// What a proxy is read as at this moment. It throws as `converter_of` does.
inline const jsonplug_type& stand_in_of(const jsonplug_type& proxy) {
    return has(proxy, JSONPLUG_FEATURE_LATE_BOUND) ? *converter_of(proxy).stand_in_type
                                                   : *proxy.as.proxy.stand_in;
}

} // namespace jsonplug::detail
