#pragma once

#include <jsonplug/abi/type.h>
#include <jsonplug/export.hpp>

#include <atomic>
#include <cstdint>

namespace jsonplug::detail {

class TypeBuilder;
struct TypeDetails;
struct PlanLink;

/// How a field's rule changes the numbers, bytes or variant inside its member.
enum class Style : std::uint8_t { plain, quoted, base64, sibling_tag };

/// What a descriptor is wanted for. Most types have one that serves all three.
enum class Use : std::uint8_t {
    /// Reading into an object that exists.
    overwrite,
    /// Reading into what the descriptor's `construct` makes. The result lies at its start.
    create,
    write,
};

/// A type's descriptor and what core keeps beside it. Its address is a constant, so that types can
/// refer to each other in cycles; its content is filled in at first use.
struct TypeInfo : jsonplug_type {
    constexpr explicit TypeInfo(void (*describer)(TypeBuilder&)) noexcept
        : jsonplug_type{}, describe(describer) {}

    void (*describe)(TypeBuilder&);
    const TypeDetails* details = nullptr;
    const TypeInfo* by_use[3]{};
    std::atomic<bool> ready{false};
    mutable std::atomic<const PlanLink*> plans{nullptr};
};

template <class T, Style S> void describe(TypeBuilder& builder);

template <class T, Style S = Style::plain> inline constinit TypeInfo type_entry{&describe<T, S>};

/// Fills in a type and all that it refers to.
JSONPLUG_API void complete(TypeInfo& type);

/// Descriptor functions cannot throw across the ABI. One that catches an exception holds it for
/// this thread and fails; whoever sees the failure rethrows it, if there is one.
JSONPLUG_API void hold_current_exception() noexcept;
JSONPLUG_API void rethrow_held_exception();

} // namespace jsonplug::detail
