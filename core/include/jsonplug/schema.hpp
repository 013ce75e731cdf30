#pragma once

#include <jsonplug/value.hpp>

namespace jsonplug {

/// A JSON Schema (2020-12) for the documents that a type reads and writes.
JSONPLUG_API Value schema_of(Type type);

/// The same for a type that is known at compile time.
template <class T> Value schema_of() {
    return schema_of(type_of<T>());
}

} // namespace jsonplug
