#pragma once

#include "generate/schema_reader.hpp"

namespace jsonplug::generator {

/// OpenAPI's `discriminator`: the key whose value says which schema an object has.
class Discriminator {
public:
    /// The schema must have the keyword. Throws Error if that is not valid.
    Discriminator(const Schema& schema, SchemaReader& reader);

    /// For a schema without `oneOf`: those that the mapping names, and those that extend it.
    Schemas subtypes(SchemaReader& reader) const;
    /// `shape` is the type of the schema `target`.
    Selector selector_for(const Schema& target, Shape* shape) const;

private:
    Schema schema_;
    std::string key_;
    std::vector<std::pair<std::string, Schema>> mapping_;
};

} // namespace jsonplug::generator
