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
    /// The plan must be one that core made.
    explicit Type(const codec::Node& descriptor) noexcept : descriptor_(&descriptor) {}

    /// The root of the type's plan, which plugins follow.
    const codec::Node& descriptor() const noexcept { return *descriptor_; }
    /// As the compiler spells it.
    std::string_view name() const noexcept;

    /// Whether both stand for the same C++ type.
    friend bool operator==(Type a, Type b) noexcept {
        return a.descriptor_ == b.descriptor_ || a.has_same_identity(b);
    }

private:
    /// A program and its shared libraries each have their own descriptor of a type.
    bool has_same_identity(Type other) const noexcept;

    const codec::Node* descriptor_;
};

namespace detail {

inline Type completed(TypeInfo& type) {
    const Node* node = type.node.load(std::memory_order_acquire);
    if (node == nullptr) [[unlikely]] {
        node = &make_plan(type);
    }
    return Type(*node);
}

/// It does not compile unless the type goes in these directions.
template <class T, Direction... D> Type checked_type() {
    (static_cast<void>(&require_mapping<std::remove_cv_t<T>, D>), ...);
    return completed(type_entry<std::remove_cv_t<T>>);
}

} // namespace detail

/// After a type's first use this is one load: no lock and no allocation. If the type can only be
/// read or only be written, the other use of the result is a `config` error.
template <class T> Type type_of() {
    return detail::checked_type<T, detail::Direction::either>();
}

/// A type that has been used before, by itself or inside another. Takes no lock and does not
/// allocate, also while other threads add types.
JSONPLUG_API std::optional<Type> find_type(std::type_index type) noexcept;

} // namespace jsonplug
