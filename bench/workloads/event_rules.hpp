#pragma once

#include "workloads/generated_types.hpp"

#include <jsonplug/rules.hpp>

namespace jsonplug::bench {

constexpr auto jsonplug_rules(For<Event>) {
    using namespace jsonplug::rule;
    return rules(tag(event_tag), alternative<Click>(event_names[0]),
                 alternative<Purchase>(event_names[1]), alternative<Comment>(event_names[2]));
}

} // namespace jsonplug::bench
