#pragma once

#include <chrono>
#include <cstdint>

namespace jsonplug {

/// Totals over the reads that shadow mode sampled.
struct ShadowStats {
    std::uint64_t reads = 0;
    std::uint64_t differences = 0;
    std::chrono::nanoseconds primary_time{};
    std::chrono::nanoseconds shadow_time{};
};

/// Totals since a serializer was made.
struct Stats {
    /// Valid documents that the backend did not finish, so that core read or wrote them.
    std::uint64_t declined = 0;
    /// The bytes of valid documents that did not take the backend's fastest way.
    std::uint64_t bytes_taken_over = 0;
    ShadowStats shadow;
};

} // namespace jsonplug
