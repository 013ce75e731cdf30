#pragma once

// What the public headers need of a compiler.

// After #error a compiler goes on, and buries the cause. A missing file stops it.
#if defined(__GNUC__) &&                                                                           \
    (__cplusplus < 202002L || (defined(__clang__) ? __clang_major__ < 18 : __GNUC__ < 12))
#include "jsonplug needs -std=c++20, and g++ 12 or clang 18 or later"
#endif

#include <jsonplug/codec/extensions.h>

// An application may be built without exceptions. The headers never throw on a way that a document
// can choose, so there the handlers are just left out.
#ifdef __cpp_exceptions
#define JSONPLUG_TRY try
#define JSONPLUG_CATCH_ALL catch (...)
#else
#define JSONPLUG_TRY
#define JSONPLUG_CATCH_ALL if (false)
#endif
