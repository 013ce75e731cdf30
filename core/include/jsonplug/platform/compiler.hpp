#pragma once

// What the public headers must spell differently for some system or compiler.

// After #error a compiler goes on, and buries the cause. A missing file stops it.
#if defined(__GNUC__) &&                                                                           \
    (__cplusplus < 202002L || (defined(__clang__) ? __clang_major__ < 18 : __GNUC__ < 12))
#include "jsonplug needs -std=c++20, and g++ 12 or clang 18 or later"
#endif

#ifdef _WIN32
// A program needs no dllimport to call core, and with it a function's address is no constant.
#ifdef JSONPLUG_BUILDING_DLL
#define JSONPLUG_API __declspec(dllexport)
#else
#define JSONPLUG_API
#endif
// Each DLL has its own data anyway.
#define JSONPLUG_LOCAL
#else
// Core is built with hidden visibility; this marks what applications link to.
#define JSONPLUG_API __attribute__((visibility("default")))
// Marks data that each program and shared library must have for itself. The dynamic linker would
// otherwise merge that of two unrelated types with one name, even under RTLD_LOCAL.
#define JSONPLUG_LOCAL __attribute__((visibility("hidden")))
#endif

// The function that it stands in, with its template arguments spelt out.
#if defined(_MSC_VER) && !defined(__clang__)
#define JSONPLUG_SIGNATURE __FUNCSIG__
#else
#define JSONPLUG_SIGNATURE __PRETTY_FUNCTION__
#endif

// An application may be built without exceptions. The headers never throw on a way that a document
// can choose, so there the handlers are just left out.
#ifdef __cpp_exceptions
#define JSONPLUG_TRY try
#define JSONPLUG_CATCH_ALL catch (...)
#else
#define JSONPLUG_TRY
#define JSONPLUG_CATCH_ALL if (false)
#endif

#ifdef __SIZEOF_INT128__
namespace jsonplug::detail {
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;
} // namespace jsonplug::detail
#else
namespace jsonplug::detail {
struct Int128;
struct Uint128;
} // namespace jsonplug::detail
#endif
