#pragma once

#include <jsonplug/value.hpp>

namespace jsonplug {

/// The options of `schema_of`.
struct SchemaOptions {
    /// The form that model providers take for a tool's arguments: an object at the root, every key
    /// required, objects closed, and only the limits that a rule gives. A type that has no such
    /// form, as a map has none, is a `config` error.
    bool strict = false;
};

/// A JSON Schema (2020-12) for the documents that a type reads and writes.
JSONPLUG_API Value schema_of(Type type, SchemaOptions options = {});

/// The same for a type that is known at compile time.
template <class T> Value schema_of(SchemaOptions options = {}) {
    return schema_of(type_of<T>(), options);
}

} // namespace jsonplug
