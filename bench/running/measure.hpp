#pragma once

#include "running/contenders.hpp"

namespace jsonplug::bench {

/// The highest that the heap gets while a contender is opened and does its first pass.
std::uint64_t peak_of_first_pass(const Contender& contender);

/// Checks the contenders, times those that agree, and adds the outcome to the report.
/// `group` has no rows yet.
void measure(Group group, std::vector<Contender> contenders, const Schedule& schedule,
             Report& report);

} // namespace jsonplug::bench
