#pragma once

#include "generate/identifiers.hpp"
#include "generate/schema_keywords.hpp"

// What a schema offers as names.
namespace jsonplug::generator {

/// The type's name for a definition or a file. Empty for any other place.
std::string name_of(const Schema& schema);
/// For where another type has that name: the title, or the name with that of its file or folder.
std::string free_name_of(const Schema& schema, const std::string& name, const Scope& taken);
/// The words that the schemas have for one of their listed values. Empty if there are none.
std::string label_of(const Schemas& schemas, const Value& value);
/// "probe" for the schema under the key `livenessProbe`, and for its elements.
std::string last_word_of_key(const Schema& schema);

} // namespace jsonplug::generator
