#pragma once

#include "binding/jobs.hpp"

#include <jsonplug/result.hpp>

#include <string>

namespace jsonplug::detail {

/// Replaces the content of `out` with JSON from core's own writer.
Result<void> write_by_core(const WriteJob& job, std::string& out);

} // namespace jsonplug::detail
