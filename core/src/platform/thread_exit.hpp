#pragma once

namespace jsonplug::detail {

/// Work for the end of a thread. It lives in that thread's `per_thread` storage.
struct ThreadExitTask {
    void (*run)() noexcept;
    ThreadExitTask* next;
};

/// Runs the task after the thread's `thread_local` objects are destroyed. Unlike such an object, it
/// may still be added while the thread is ending. The end of the process runs no tasks. False if
/// the system has no room for it.
bool at_thread_exit(ThreadExitTask& task) noexcept;

} // namespace jsonplug::detail
