#include "types/planner.hpp"

// What a part rules out or needs, it does for all that holds it.
namespace jsonplug::detail {
namespace {

/// Returns whether that changed anything.
bool inherit_from_parts(TypePlan& type) {
    bool changed = false;
    const auto inherit_obstacle = [&](std::string_view& own, std::string_view of_part) {
        // The innermost cause is the one to name.
        if ((own.empty() || own == type.name.view()) && !of_part.empty() && of_part != own) {
            own = of_part;
            changed = true;
        }
    };
    const auto inherit = [&](bool& own, bool of_part) {
        changed = changed || (of_part && !own);
        own = own || of_part;
    };
    for_each_part(type, [&](const Node& node) {
        const TypePlan& part = plan_of(node);
        const auto computes_it = [&](const Field& field) {
            return field.node == &part && field.role == Field::Role::write_only;
        };
        if (std::ranges::none_of(type.field_list, computes_it)) {
            inherit_obstacle(type.unreadable_part, part.unreadable_part);
            inherit_obstacle(type.borrowing_part, part.borrowing_part);
            inherit(type.holds_raw, part.holds_raw);
            inherit(type.holds_late_bound, part.holds_late_bound);
        }
        if (type.written_as == nullptr) {
            inherit_obstacle(type.unwritable_part, part.unwritable_part);
        }
    });
    if (type.written_as != nullptr) {
        inherit_obstacle(type.unwritable_part, plan_of(*type.written_as).unwritable_part);
    }
    type.is_readable = type.unreadable_part.empty() && type.borrowing_part.empty();
    type.is_writable = type.unwritable_part.empty();
    return changed;
}

} // namespace

// Types refer to each other in cycles, so this goes on until nothing changes. Parts mostly come
// after what holds them.
void settle_directions(Planner& planner) {
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t index = planner.nodes.size(); index-- > 0;) {
            changed = inherit_from_parts(*planner.nodes[index]) || changed;
        }
    }
}

} // namespace jsonplug::detail
