#pragma once

#include "binding/jobs.hpp"

#include <jsonplug/abi/io.h>
#include <jsonplug/result.hpp>

#include <string>

namespace jsonplug::detail {

/// Writes JSON with core's own writer, laid out as the job's options say.
Result<void> write_by_core(const WriteJob& job, jsonplug_output& output);
/// The same in place of the content of `out`.
Result<void> write_by_core(const WriteJob& job, std::string& out);

} // namespace jsonplug::detail
