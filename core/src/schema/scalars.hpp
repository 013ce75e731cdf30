#pragma once

#include "text/codec.hpp"

#include <jsonplug/value.hpp>

// The schemas of types that have no parts.
namespace jsonplug::detail {

inline Value schema_of_kind(const char* name) {
    return Object{{"type", name}};
}

inline Value any_of(Array options) {
    return Object{{"anyOf", std::move(options)}};
}

/// For a bool, an integer, a real or a text.
Value scalar_schema(const Node& type);

/// For a proxy. Null unless the library itself refuses some values of the stand-in, as for an enum
/// that is a number.
Value selective_schema(const Node& proxy);

/// For the keys of a map, which are texts whatever their type.
Value key_schema(const Node& key);

/// Adds the type's bounds on its size, as "minItems" and "maxItems" for the `unit` "Items".
void add_size_bounds(Value& schema, const Node& type, const std::string& unit);

} // namespace jsonplug::detail
