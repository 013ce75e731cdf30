#pragma once

#include <jsonplug/abi/type.h>
#include <jsonplug/export.hpp>

#include <atomic>
#include <cstdint>

namespace jsonplug::detail {

class TypeBuilder;
struct TypeDetails;
struct PlanLink;

/// How a type's mapping departs from its usual one.
enum class Style : std::uint8_t {
    plain,
    // A field's rules pass these on to the numbers, bytes, times or variant inside its member.
    quoted,
    base64,
    lenient_time,
    sibling_tag,
    /// A base class that lists derived ones, behind a pointer that can own any of them.
    pointed_to,
    /// Such a class as one entry of that list.
    exact_class,
    /// One bit of an enum that is a set of flags.
    single_flag,
};

/// A style, and the converter of a field's rule on its way to the type that it takes.
template <Style S, class With = void> struct Manner {
    static constexpr Style style = S;
    using Conversion = With;
};
using UsualManner = Manner<Style::plain>;

enum class Direction : std::uint8_t { read, write, either };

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

    /// First, where `jsonplug_extras` finds it.
    jsonplug_type_extras extras{};
    void (*describe)(TypeBuilder&);
    const TypeDetails* details = nullptr;
    /// Null for a use that the type does not allow.
    const TypeInfo* by_use[3]{};
    std::atomic<bool> ready{false};
    mutable std::atomic<const PlanLink*> plans{nullptr};
};

// describe.hpp, record_checks.hpp and drafts.hpp define these three, in that order.
template <class T, class M> void describe(TypeBuilder& builder);
template <class T, Direction D> void require_mapping();
template <class T, class M> struct DraftOf;

template <class T, class M = UsualManner>
JSONPLUG_LOCAL inline constinit TypeInfo type_entry{&describe<T, M>};

/// Fills in a type and all that it refers to.
JSONPLUG_API void complete(TypeInfo& type);

/// Descriptor functions cannot throw across the ABI. One that catches an exception holds it for
/// this thread and fails; whoever sees the failure rethrows it, if there is one.
JSONPLUG_API void hold_current_exception() noexcept;
JSONPLUG_API void rethrow_held_exception();

} // namespace jsonplug::detail
