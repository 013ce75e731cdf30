#pragma once

#include "generate/model.hpp"
#include "generate/outline.hpp"
#include "generate/schema_files.hpp"

// What the keywords of several schemas say together, as under `allOf`.
namespace jsonplug::generator {

/// A value must fit all of these. References and `allOf` are already followed.
using Schemas = std::vector<Schema>;

inline constexpr unsigned all_kinds =
    is_null | is_boolean | is_integer | is_real | is_string | is_list | is_object;

/// The first schema that has the keyword.
const Schema* with_keyword(const Schemas& schemas, std::string_view keyword);
/// Whether a keyword other than `type`, `$ref` and the combinations has a bearing on the C++ type.
bool has_own_content(const Schema& schema);
/// Whether it has such a keyword, but `$ref` overrides that.
bool has_overridden_content(const Schema& schema);
bool has_choice(const Schema& schema);
/// By OpenAPI's `nullable`.
bool is_nullable(const Schema& schema);

/// The kinds of value that `type` allows, as traits. Throws Error for an unknown type.
unsigned stated_kinds(const Schemas& schemas);
/// Where no `type` is stated: the kinds that the other keywords speak of, or else all.
unsigned implied_kinds(const Schemas& schemas);
unsigned kind_of(const Value& value);
/// What `enum` and `const` leave, or nothing without them.
std::optional<std::vector<Value>> listed_values(const Schemas& schemas);

/// Sets the bounds of a number, and the C++ type of an integer.
void bound_number(const Schemas& schemas, Shape& number);
/// Sets the bounds of a string, or else the type that its `format` calls for.
void describe_text(const Schemas& schemas, bool uses_format, Shape& text, Notes& notes);
/// `noun` completes the keywords: "Length", "Items" or "Properties".
Bounds size_bounds(const Schemas& schemas, const std::string& noun);

} // namespace jsonplug::generator
