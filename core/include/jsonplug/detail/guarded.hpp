#pragma once

#include <jsonplug/detail/type_info.hpp>

#include <type_traits>
#include <typeinfo>

// For writing the functions of a plan, which take untyped pointers and must not throw.
namespace jsonplug::detail {

template <class T> T& as(void* object) noexcept {
    return *static_cast<T*>(object);
}

template <class T> const T& as(const void* object) noexcept {
    return *static_cast<const T*>(object);
}

// In an application without RTTI these are null, and what needs them does not compile.
#ifdef __cpp_rtti
inline constexpr bool has_rtti = true;

template <class T> const std::type_info* type_id() noexcept {
    return &typeid(T);
}
template <class T> const std::type_info* class_of(const T& object) noexcept {
    return &typeid(object);
}
#else
inline constexpr bool has_rtti = false;

template <class T> const std::type_info* type_id() noexcept {
    return nullptr;
}
template <class T> const std::type_info* class_of(const T& /*object*/) noexcept {
    return nullptr;
}
#endif

/// The result of `work`, or true if it has none. If it throws: false or null.
template <class Work> auto guarded(Context& context, Work work) {
    using Returned = decltype(work());
    JSONPLUG_TRY {
        if constexpr (std::is_void_v<Returned>) {
            work();
            return true;
        } else {
            return work();
        }
    }
    JSONPLUG_CATCH_ALL {
        hold_current_exception(context);
        return std::conditional_t<std::is_void_v<Returned>, bool, Returned>{};
    }
}

} // namespace jsonplug::detail
