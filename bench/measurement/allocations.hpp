#pragma once

#include <cstdint>
#include <functional>

namespace jsonplug::bench {

struct Allocations {
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    /// The most that the heap grew at any moment.
    std::uint64_t peak_bytes = 0;
};

/// What `work` allocates on this thread, through `new` or `malloc`, in any loaded library.
/// Linking this puts a thin forwarder in front of the program's `malloc`.
Allocations count_allocations(const std::function<void()>& work);

} // namespace jsonplug::bench
