#pragma once

#include <jsonplug/value.hpp>

namespace jsonplug {

/// A JSON Schema (2020-12) for the documents that a type reads and writes.
JSONPLUG_API Value schema_of(Type type);

template <class T> Value schema_of() {
    return schema_of(type_of<T>());
}

} // namespace jsonplug
