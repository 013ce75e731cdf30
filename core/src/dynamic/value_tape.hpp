#pragma once

#include "text/codec.hpp"

#include <jsonplug/codec/tape.hpp>
#include <jsonplug/value.hpp>

namespace jsonplug::detail {

/// Between a Value and a tape. A tape knows each container's size before its children, so a Value
/// is built from it with one exact allocation for each.
struct ValueTape {
    /// How a plan reads and writes a Value.
    static const TreeFunctions access;

    /// What only binary formats have becomes what JSON shows for it. The tape has marked its
    /// repeated keys.
    static Value make(TapeNode from);
    /// The same, reusing the memory of the parts of `value` that have the same shape.
    static void assign(Value& value, TapeNode from);

    /// Spares a loop over them three calls.
    static const std::vector<Member>& members_of(const Object& object) noexcept {
        return object.members_;
    }

private:
    static Value make_inline(TapeNode from);
    static Value make_array(TapeNode from);
    static Value make_object(TapeNode from);
};

} // namespace jsonplug::detail
