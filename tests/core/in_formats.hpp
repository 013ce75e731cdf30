#pragma once

#include <jsonplug/serializer.hpp>

// Runs a case of the mapping tests in every other format. The value, or the error's code and path,
// must be those of JSON.
namespace jsonplug::test {

/// Set in the test programs that have with_formats.cpp among their sources.
inline bool runs_in_formats = false;

/// `expected` is what `json` read from the text.
void read_in_formats(const JsonObjectSerializer& json, Type type, std::string_view text,
                     const ReadOptions& options, const Result<std::shared_ptr<void>>& expected);
/// `expected` is what `json` wrote for the object.
void write_in_formats(const JsonObjectSerializer& json, Type type, const void* object,
                      const Result<std::string>& expected);

} // namespace jsonplug::test
