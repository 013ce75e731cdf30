#pragma once

#include <cstddef>
#include <type_traits>

namespace jsonplug::detail {

/// A block of zeros for each thread. MinGW frees `thread_local` storage before any task can run
/// at the end of a thread, so what those tasks need is kept here.
class ThreadSlot {
public:
    ThreadSlot() noexcept;
    void* block(std::size_t size) const noexcept;

private:
    unsigned long index_;
};

/// This thread's one T, which starts as zeros and outlasts the tasks of `at_thread_exit`.
template <class T> T& per_thread() noexcept {
    static_assert(std::is_trivial_v<T>);
    static const ThreadSlot slot;
    return *static_cast<T*>(slot.block(sizeof(T)));
}

} // namespace jsonplug::detail
