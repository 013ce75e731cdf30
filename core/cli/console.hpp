#pragma once

#include "platform/system.hpp"

#include <jsonplug/config.hpp>
#include <jsonplug/error.hpp>

#include <functional>
#include <string>
#include <string_view>

// What the command-line tools have in common.
namespace jsonplug::cli {

/// Exit statuses. Where several apply, the highest counts.
enum Status : int {
    success = 0,
    /// Bad data, a failed check, or a file that cannot be read or written.
    failure = 1,
    /// Bad usage, config or plugin.
    misuse = 2,
};

/// Writes to standard output. False once nobody reads it any more, which is no error.
/// Throws Error for any other failure.
bool print(std::string_view text);
/// Sends off what was printed. A failure shows in the next `print`.
void flush_output();
/// Writes a line to standard error, after all that was printed before.
void complain(std::string_view line);
/// Complains, and gives the status that the error calls for.
Status report(const Error& error);

/// Runs a tool's work, reports what it throws, and makes sure that its output was written.
Status run_tool(const std::function<Status()>& work);

} // namespace jsonplug::cli
