#pragma once

#include <cstddef>

// This program replaces `operator new` and `realloc`, for itself, core and the plugins.
namespace jsonplug::test::heap {

/// Allocations by this thread so far.
std::size_t allocations() noexcept;
/// Bytes in use by all threads, and the most since `reset_peak`.
std::size_t in_use() noexcept;
std::size_t peak() noexcept;
void reset_peak() noexcept;
/// Blocks in use by all threads.
std::size_t blocks() noexcept;

/// Makes so many allocations of this thread fail, after letting `successes` through.
void fail_after(std::size_t successes, std::size_t failures = 1) noexcept;
/// Ends that, and answers whether the failure happened.
bool stop_failing() noexcept;

} // namespace jsonplug::test::heap
