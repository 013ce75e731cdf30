#pragma once

#include "types/type_plan.hpp"

namespace jsonplug::detail {

/// Makes a completed type findable by `find_type`.
void register_type(const TypePlan& type);

/// The proxy that a late-bound type stands for. Throws ConversionError if none is registered. Like
/// `find_type`, finding one takes no lock and does not allocate.
const Node& converter_of(const Node& type);
/// Null if none is registered.
const Node* find_converter(const Node& type) noexcept;

/// Whether reading the type may come to raw JSON, also by way of a registered converter.
bool may_hold_raw(const Node& type) noexcept;

/// What a proxy is read as at this moment. It throws as `converter_of` does.
inline const Node& stand_in_of(const Node& proxy) {
    return *(proxy.is_late_bound ? converter_of(proxy) : proxy).inner;
}

} // namespace jsonplug::detail
