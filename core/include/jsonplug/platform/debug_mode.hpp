#pragma once

#include <jsonplug/codec/extensions.h>

// libstdc++'s debug mode changes the layout of its containers. This changes a name with it, so that
// a program fails to link with a core of the other mode instead of misreading what has the mark.
#ifdef _GLIBCXX_DEBUG
#define JSONPLUG_HOLDS_CONTAINERS JSONPLUG_ABI_TAG("needs_core_built_with_GLIBCXX_DEBUG")
#else
#define JSONPLUG_HOLDS_CONTAINERS
#endif

namespace jsonplug {
struct JSONPLUG_HOLDS_CONTAINERS Config;
}
