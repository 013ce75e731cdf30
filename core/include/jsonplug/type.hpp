#pragma once

#include <jsonplug/detail/type_info.hpp>

#include <optional>
#include <string_view>
#include <type_traits>
#include <typeindex>

namespace jsonplug {

/// A mapped C++ type as a run-time value.
class JSONPLUG_API Type {
public:
    /// The descriptor must be one that core made.
    explicit Type(const jsonplug_type& descriptor) noexcept : descriptor_(&descriptor) {}

    const jsonplug_type& descriptor() const noexcept { return *descriptor_; }
    /// As the compiler spells it.
    std::string_view name() const noexcept;

    friend bool operator==(Type, Type) noexcept = default;

private:
    const jsonplug_type* descriptor_;
};

/// After a type's first use this is one load: no lock and no allocation.
template <class T> Type type_of() {
    detail::TypeInfo& type = detail::type_entry<std::remove_cv_t<T>>;
    if (!type.ready.load(std::memory_order_acquire)) [[unlikely]] {
        detail::complete(type);
    }
    return Type(type);
}

/// A type that has been used before, by itself or inside another. Takes no lock and does not
/// allocate, also while other threads add types.
JSONPLUG_API std::optional<Type> find_type(std::type_index type) noexcept;

} // namespace jsonplug
