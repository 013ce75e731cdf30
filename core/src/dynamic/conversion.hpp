#pragma once

#include "binding/jobs.hpp"

#include <jsonplug/result.hpp>
#include <jsonplug/value.hpp>

// Between a Value and any mapped type, by way of a tape. Errors have a path and no position.
namespace jsonplug::detail {

Result<void> read_value(const Value& value, const ReadJob& job);
Result<void> write_value(const WriteJob& job, Value& value);

} // namespace jsonplug::detail
