#include "types/type_draft.hpp"

#include <jsonplug/abi/direct.h>

#include <algorithm>
#include <unordered_set>

// Whether an object may be read into without being made anew, or without being made at all.
namespace jsonplug::detail {
namespace {

bool has_storage(const jsonplug_field& field) {
    return (field.flags & JSONPLUG_FIELD_TAG) == 0 && field.type->size != 0 &&
           !has(*field.type, JSONPLUG_FEATURE_CONSTANT);
}

/// Boost.Describe need not list every member. One that it leaves out shows as a gap, unless that
/// could be padding.
bool has_unmapped_members(const jsonplug_type& record) {
    std::vector<const jsonplug_field*> stored;
    for (const jsonplug_field& field : fields_of(record)) {
        if (has_storage(field)) {
            stored.push_back(&field);
        }
    }
    if (record.as.record.unknown_keys != nullptr) {
        stored.push_back(record.as.record.unknown_keys);
    }
    std::ranges::sort(stored, {}, &jsonplug_field::offset);
    std::size_t end = 0;
    for (const jsonplug_field* field : stored) {
        if (field->offset >= end + field->type->alignment) {
            return true;
        }
        end = field->offset + field->type->size;
    }
    return details_of(record).has_unmapped_members || record.size >= end + record.alignment;
}

/// Whether a part of the object's earlier value can outlast a read into it.
bool keeps_old_state(const jsonplug_type& type, std::unordered_set<const jsonplug_type*>& visited) {
    if (!visited.insert(&type).second) {
        return false;
    }
    const auto part_keeps = [&](const auto& part) { return keeps_old_state(*part.type, visited); };
    switch (type.kind) {
    case JSONPLUG_KIND_RECORD:
        return has_unmapped_members(type) || std::ranges::any_of(fields_of(type), part_keeps);
    case JSONPLUG_KIND_CHOICE:
        return std::ranges::any_of(details_of(type).alternatives, part_keeps);
    case JSONPLUG_KIND_NULLABLE:
        return type.as.nullable.target != nullptr &&
               keeps_old_state(*type.as.nullable.target, visited);
    case JSONPLUG_KIND_LIST:
        return has(type, JSONPLUG_FEATURE_FIXED) && keeps_old_state(*type.as.list.element, visited);
    default:
        return false;
    }
}

/// What looks like padding in a described class may be a member, which needs its constructor.
bool may_hide_members(const jsonplug_type& record) {
    std::size_t mapped = 0;
    for (const jsonplug_field& field : fields_of(record)) {
        mapped += has_storage(field) ? field.type->size : 0;
    }
    return details_of(record).is_described && mapped != record.size;
}

/// Whether a read gives it its whole value, so that it need not be constructed first.
bool is_plain(const jsonplug_type& type) {
    switch (type.kind) {
    case JSONPLUG_KIND_BOOL:
    case JSONPLUG_KIND_INTEGER:
    case JSONPLUG_KIND_REAL:
        return true;
    case JSONPLUG_KIND_LIST:
        return has(type, JSONPLUG_FEATURE_FIXED) && is_plain(*type.as.list.element);
    case JSONPLUG_KIND_RECORD:
        return details_of(type).trivially_copyable && !has_unmapped_members(type) &&
               !may_hide_members(type) &&
               std::ranges::all_of(fields_of(type), [](const jsonplug_field& field) {
                   return has(*field.type, JSONPLUG_FEATURE_CONSTANT) || is_plain(*field.type);
               });
    default:
        return false;
    }
}

} // namespace

void derive_reuse_flags(jsonplug_type& type) {
    if (is_plain(type)) {
        type.hints |= JSONPLUG_HINT_PLAIN;
    }
    if (has(type, JSONPLUG_FEATURE_BY_SHAPE) && !keeps_old_state(type)) {
        type.hints |= JSONPLUG_HINT_MAY_TRY;
    }
    // Otherwise a reused element would bring its unmapped members into another record.
    if (type.kind == JSONPLUG_KIND_LIST && !has(type, JSONPLUG_FEATURE_FIXED) &&
        keeps_old_state(*type.as.list.element)) {
        type.features |= JSONPLUG_FEATURE_FRESH_ELEMENTS;
    }
}

bool keeps_old_state(const jsonplug_type& type) {
    std::unordered_set<const jsonplug_type*> visited;
    return keeps_old_state(type, visited);
}

} // namespace jsonplug::detail
