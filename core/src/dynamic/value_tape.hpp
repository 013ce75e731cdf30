#pragma once

#include <jsonplug/common/tape_node.hpp>
#include <jsonplug/value.hpp>

namespace jsonplug::detail {

/// Between a Value and a tape. A tape knows each container's size before its children, so a Value
/// is built from it with one exact allocation for each.
struct ValueTape {
    /// How a plugin reads and writes a Value.
    static const jsonplug_tape_access access;

    /// What only binary formats have becomes what JSON shows for it. Throws Error for a time that
    /// has no such text. The tape must not be verbatim.
    static Value make(TapeNode node);
    /// The same, reusing the memory of the parts of `value` that have the same shape.
    static void assign(Value& value, TapeNode node);

    /// Spares a loop over them three calls.
    static const std::vector<Member>& members_of(const Object& object) noexcept {
        return object.members_;
    }

private:
    static Value make_inline(TapeNode node);
    static Value make_array(TapeNode node);
    static Value make_object(TapeNode node);
};

} // namespace jsonplug::detail
