#pragma once

// The rules of the `direct` extension, for any plugin that offers it: plans, key matching, range
// checks, missing and repeated keys, sibling tags, and the filling of lists.
#include <jsonplug/common/staging.hpp>
#include <jsonplug/sdk/direct/numbers.hpp>
#include <jsonplug/sdk/direct/planner.hpp>
#include <jsonplug/sdk/direct/presence.hpp>
#include <jsonplug/sdk/direct/siblings.hpp>
