#pragma once

#include <jsonplug/codec/extensions.h>

namespace jsonplug::detail {

template <class T> inline constinit thread_local T thread_object{};

/// This thread's one T, which starts as zeros and outlasts the tasks of `at_thread_exit`.
template <class T> JSONPLUG_ALWAYS_INLINE inline T& per_thread() noexcept {
    return thread_object<T>;
}

} // namespace jsonplug::detail
