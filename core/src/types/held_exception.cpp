#include <jsonplug/detail/type_info.hpp>

#include <cstddef>
#include <exception>
#include <new>
#include <utility>

namespace jsonplug::detail {
namespace {

/// It has no destructor, so that it also serves other destructors at the end of a thread. Whoever
/// sees a failure takes the exception out.
std::exception_ptr& held_exception() noexcept {
    alignas(std::exception_ptr) thread_local std::byte storage[sizeof(std::exception_ptr)];
    thread_local auto* const held = ::new (storage) std::exception_ptr;
    return *held;
}

} // namespace

void hold_current_exception() noexcept {
    held_exception() = std::current_exception();
}

void rethrow_held_exception() {
    if (held_exception()) {
        std::rethrow_exception(std::exchange(held_exception(), nullptr));
    }
}

} // namespace jsonplug::detail
