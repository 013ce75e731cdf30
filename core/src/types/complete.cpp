#include "types/registry.hpp"
#include "types/type_details.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_set>

// Describes a type and all that it refers to, and publishes them together.
namespace jsonplug::detail {
namespace {

/// Describing runs the application's constructors, so it is done without a lock, into drafts.
std::deque<TypeDraft> draft_closure(TypeInfo& root) {
    std::deque<TypeDraft> drafts;
    std::unordered_set<const jsonplug_type*> known{&root};
    drafts.emplace_back(root);
    for (std::size_t next = 0; next < drafts.size(); ++next) {
        TypeDraft& draft = drafts[next];
        TypeBuilder builder(draft);
        draft.entry->describe(builder);
        draft.sample.reset();
        for (const jsonplug_type* part : draft.parts) {
            auto& entry = const_cast<TypeInfo&>(info_of(*part));
            if (!entry.ready.load(std::memory_order_acquire) && known.insert(part).second) {
                drafts.emplace_back(entry);
            }
        }
    }
    return drafts;
}

/// Boost.Describe need not list every member. One that it leaves out shows as a gap, unless that
/// could be padding.
bool has_unmapped_members(const jsonplug_type& record) {
    std::vector<const jsonplug_field*> stored;
    for (const jsonplug_field& field : fields_of(record)) {
        if ((field.flags & (JSONPLUG_FIELD_WRITE_ONLY | JSONPLUG_FIELD_TAG)) == 0) {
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
        mapped += field.type->size;
    }
    return details_of(record).is_described && mapped != record.size;
}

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
                   return is_plain(*field.type);
               });
    default:
        return false;
    }
}

void derive_flags(jsonplug_type& type) {
    if (is_plain(type)) {
        type.hints |= JSONPLUG_HINT_PLAIN;
    }
    // Otherwise a reused element would bring its unmapped members into another record.
    if (std::unordered_set<const jsonplug_type*> visited;
        type.kind == JSONPLUG_KIND_LIST && !has(type, JSONPLUG_FEATURE_FIXED) &&
        keeps_old_state(*type.as.list.element, visited)) {
        type.features |= JSONPLUG_FEATURE_FRESH_ELEMENTS;
    }
}

} // namespace

bool keeps_old_state(const jsonplug_type& type) {
    std::unordered_set<const jsonplug_type*> visited;
    return keeps_old_state(type, visited);
}

void complete(TypeInfo& type) {
    std::deque<TypeDraft> drafts = draft_closure(type);

    static std::mutex publishing;
    const std::lock_guard lock(publishing);
    std::erase_if(drafts, [](const TypeDraft& draft) { return draft.entry->ready.load(); });
    for (const TypeDraft& draft : drafts) {
        static_cast<jsonplug_type&>(*draft.entry) = draft.descriptor;
        draft.entry->details = draft.details.get();
        std::ranges::fill(draft.entry->by_use, draft.entry);
    }
    for (const TypeDraft& draft : drafts) {
        derive_flags(*draft.entry);
    }
    // Nothing may throw between the first type's becoming ready and the last one's.
    for (TypeDraft& draft : drafts) {
        draft.entry->details = draft.details.release();
    }
    for (const TypeDraft& draft : drafts) {
        draft.entry->ready.store(true, std::memory_order_release);
    }
    for (const TypeDraft& draft : drafts) {
        register_type(*draft.entry);
    }
}

} // namespace jsonplug::detail
