#pragma once

#include "running/contenders.hpp"

namespace jsonplug::bench {

inline Schedule schedule_of(const Report& report) {
    return report.quick ? Schedule::quick() : Schedule{};
}

struct Started {
    Operation pass;
    /// The most that the heap grew meanwhile.
    std::uint64_t peak_bytes = 0;
};

/// Opens a contender and does its first pass.
Started start(const Contender& contender);

/// Checks the contenders, times those that agree, and adds the outcome to the report.
/// `group` has no rows yet.
void measure(Group group, std::vector<Contender> contenders, const Schedule& schedule,
             Report& report);

} // namespace jsonplug::bench
