#include "types/planner.hpp"

#include <algorithm>
#include <unordered_set>

// Whether an object may be read into without being made anew, or without being made at all.
namespace jsonplug::detail {
namespace {

bool has_storage(const Field& field) {
    return !field.is_tag() && field.role != Field::Role::grouped && field.node->size != 0;
}

/// Boost.Describe need not list every member. One that it leaves out shows as a gap, unless that
/// could be padding.
bool has_unmapped_members(const Node& record) {
    std::vector<std::pair<std::size_t, const Node*>> stored;
    for (const Field& field : plan_of(record).field_list) {
        if (has_storage(field)) {
            stored.emplace_back(field.offset, field.node);
        }
    }
    if (record.inner != nullptr) {
        stored.emplace_back(record.offset, record.inner);
    }
    std::ranges::sort(stored);
    std::size_t end = 0;
    for (const auto& [offset, type] : stored) {
        if (offset >= end + type->alignment) {
            return true;
        }
        end = offset + type->size;
    }
    return plan_of(record).has_unmapped_members || record.size >= end + record.alignment;
}

/// Whether a part of the object's earlier value can outlast a read into it.
bool keeps_old_state(const Node& type, std::unordered_set<const Node*>& visited) {
    if (!visited.insert(&type).second) {
        return false;
    }
    const auto part_keeps = [&](const auto& part) { return keeps_old_state(*part.node, visited); };
    switch (type.kind) {
    case Kind::record:
        return has_unmapped_members(type) ||
               std::ranges::any_of(plan_of(type).field_list, part_keeps);
    case Kind::choice:
        return std::ranges::any_of(plan_of(type).alternative_list, part_keeps);
    case Kind::nullable:
        return keeps_old_state(*type.inner, visited);
    case Kind::list:
        return type.is_fixed && keeps_old_state(*type.inner, visited);
    case Kind::proxy:
        // A converter that fills its object in place.
        return plan_of(type).has_unmapped_members;
    default:
        return false;
    }
}

/// What looks like padding in a described class may be a member, which needs its constructor.
bool may_hide_members(const Node& record) {
    std::size_t mapped = 0;
    for (const Field& field : plan_of(record).field_list) {
        mapped += has_storage(field) ? field.node->size : 0;
    }
    return plan_of(record).is_described && mapped != record.size;
}

/// Whether a read gives it its whole value, so that it need not be constructed first.
bool is_plain(const Node& type) {
    switch (type.kind) {
    case Kind::boolean:
    case Kind::integer:
    case Kind::real:
        return true;
    case Kind::list:
        return type.is_fixed && is_plain(*type.inner);
    case Kind::record:
        return plan_of(type).trivially_copyable && !has_unmapped_members(type) &&
               !may_hide_members(type) &&
               std::ranges::all_of(plan_of(type).field_list, [](const Field& field) {
                   return field.node->is_constant || is_plain(*field.node);
               });
    default:
        return false;
    }
}

} // namespace

void derive_reuse_flags(TypePlan& type) {
    type.is_plain = is_plain(type);
    // Otherwise a reused element would bring its unmapped members into another record.
    if (type.kind == Kind::list && !type.is_fixed && keeps_old_state(*type.inner)) {
        type.needs_fresh_elements = true;
    }
}

bool keeps_old_state(const Node& type) {
    std::unordered_set<const Node*> visited;
    return keeps_old_state(type, visited);
}

} // namespace jsonplug::detail
