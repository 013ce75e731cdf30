#pragma once

#include <jsonplug/serializer.hpp>

#include <string_view>

// For the features that only JSON text has.
namespace jsonplug::detail {

/// Returns `json`, or throws a `config` error if it is for another format.
const JsonObjectSerializer* json_only(const JsonObjectSerializer* json, std::string_view purpose);

/// Whether the text is one JSON document, of whatever type.
Result<void> check_syntax(std::string_view text, const ReadOptions& options);

} // namespace jsonplug::detail
