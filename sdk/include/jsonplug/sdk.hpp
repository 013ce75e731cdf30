#pragma once

// All that a plugin in C++20 needs. Start at sdk/plugin.hpp.
#include <jsonplug/sdk.h>
#include <jsonplug/sdk/calls.hpp>
#include <jsonplug/sdk/options.hpp>
#include <jsonplug/sdk/padded_copy.hpp>
#include <jsonplug/sdk/plugin.hpp>
#include <jsonplug/sdk/text.hpp>
