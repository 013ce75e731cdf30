#pragma once

#include <jsonplug/codec/functions.hpp>
#include <jsonplug/platform/compiler.hpp>

#include <atomic>
#include <cstdint>

namespace jsonplug::detail {

using codec::Context;
using codec::Node;
using codec::Text;

class TypeBuilder;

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

enum class Direction : std::uint8_t {
    read,
    write,
    either,
    /// Only for the checks: a read whose result must outlast its input, and so can hold no view.
    read_owning,
};

/// The way from a C++ type to its node. Its address is a constant, so that types can refer to each
/// other in cycles; the node is made at first use.
struct TypeInfo {
    void (*describe)(TypeBuilder&);
    std::atomic<const Node*> node{nullptr};
};

// describe.hpp, record_checks.hpp and drafts.hpp define these three, in that order.
// `describe` runs once, and the compiler need not work hard on it.
template <class T, class M> JSONPLUG_COLD void describe(TypeBuilder& builder);
template <class T, Direction D> void require_mapping();
template <class T, class M> struct DraftOf;

template <class T, class M = UsualManner>
JSONPLUG_LOCAL inline constinit TypeInfo type_entry{&describe<T, M>};

/// Makes the plan of a type, with all that it refers to.
JSONPLUG_API const Node& make_plan(TypeInfo& type);

/// Inside a handler: leaves the exception in the context. A thread's cancellation goes on.
JSONPLUG_API void hold_current_exception(Context& context);

} // namespace jsonplug::detail
