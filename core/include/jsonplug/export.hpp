#pragma once

// Defines JSONPLUG_API and JSONPLUG_LOCAL.
#include <jsonplug/platform/compiler.hpp>
