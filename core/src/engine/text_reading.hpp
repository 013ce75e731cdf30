#pragma once

#include "binding/jobs.hpp"

#include <jsonplug/result.hpp>

#include <string_view>

// JSON text into an object, by the reference parser and the binder.
namespace jsonplug::detail {

/// The value, or the one error that all backends share. Positions count in `original`.
Result<void> read_by_reference(std::string_view text, std::string_view original,
                               const ReadJob& job);
/// The same, for a caller that words no error.
bool fits_by_reference(std::string_view text, const ReadJob& job);

} // namespace jsonplug::detail
