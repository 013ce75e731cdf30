#pragma once

#include <jsonplug/detail/type_info.hpp>

#include <type_traits>

// For writing the functions of a plan, which take untyped pointers and must not throw.
namespace jsonplug::detail {

template <class T> T& as(void* object) noexcept {
    return *static_cast<T*>(object);
}

template <class T> const T& as(const void* object) noexcept {
    return *static_cast<const T*>(object);
}

/// The result of `work`, or true if it has none. If it throws: false or null.
template <class Work> auto guarded(Context& context, Work work) {
    using Answer = decltype(work());
    try {
        if constexpr (std::is_void_v<Answer>) {
            work();
            return true;
        } else {
            return work();
        }
    } catch (...) {
        hold_current_exception(context);
        return std::conditional_t<std::is_void_v<Answer>, bool, Answer>{};
    }
}

} // namespace jsonplug::detail
