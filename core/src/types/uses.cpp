#include "types/type_draft.hpp"

#include <jsonplug/detail/uses.hpp>

#include <algorithm>
#include <ranges>
#include <utility>

// A type that cannot be read, or written, rules that out for all that holds it. And where a type is
// written through a second descriptor, all that holds it needs a second one too: a copy that refers
// to the writing descriptors of its parts.
namespace jsonplug::detail {
namespace {

const TypeInfo*& slot_for(const jsonplug_type& type, Use use) {
    return const_cast<TypeInfo&>(info_of(type)).by_use[static_cast<std::size_t>(use)];
}

/// Types refer to each other in cycles, so a step is repeated until it changes nothing. Parts
/// mostly come after what holds them.
template <class Step> void repeat_until_settled(TypeDrafts& drafts, std::size_t count, Step step) {
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t index = count; index-- > 0;) {
            changed = step(drafts[index]) || changed;
        }
    }
}

/// Takes over what keeps a part from being read or written. Answers whether that changed anything.
bool inherit_obstacles(TypeDraft& draft) {
    TypeDetails& details = *draft.details;
    bool changed = false;
    const auto inherit = [&](std::string_view& own, std::string_view of_part) {
        // The innermost cause is the one to name.
        if ((own.empty() || own == details.name) && !of_part.empty() && of_part != own) {
            own = of_part;
            changed = true;
        }
    };
    const auto is_computed = [&](const jsonplug_type* part) {
        return std::ranges::any_of(details.fields, [&](const jsonplug_field& field) {
            return field.type == part && (field.flags & JSONPLUG_FIELD_WRITE_ONLY) != 0;
        });
    };
    for_each_part(*draft.entry, details, [&](const jsonplug_type* part) {
        const TypeDetails& of_part = details_of(*part);
        if (!of_part.unreadable_part.empty() && !is_computed(part)) {
            inherit(details.unreadable_part, of_part.unreadable_part);
        }
        if (details.written_by == nullptr) {
            inherit(details.unwritable_part, of_part.unwritable_part);
        }
    });
    if (details.written_by != nullptr) {
        inherit(details.unwritable_part, details.written_by->details->unwritable_part);
    }
    return changed;
}

bool has_part_written_otherwise(TypeDraft& draft) {
    bool found = false;
    for_each_part(*draft.entry, *draft.details, [&](const jsonplug_type* part) {
        found = found || slot_for(*part, Use::write) != part;
    });
    return found;
}

} // namespace

void settle_uses(TypeDrafts& drafts) {
    const std::size_t count = drafts.size();
    repeat_until_settled(drafts, count, inherit_obstacles);
    for (const TypeDraft& draft : drafts) {
        const TypeDetails& details = *draft.details;
        const auto self_or = [&](const TypeInfo* other) {
            return other != nullptr ? other : draft.entry;
        };
        const bool is_readable = details.unreadable_part.empty();
        slot_for(*draft.entry, Use::overwrite) = is_readable ? draft.entry : nullptr;
        slot_for(*draft.entry, Use::create) = is_readable ? self_or(details.created_by) : nullptr;
        slot_for(*draft.entry, Use::write) =
            details.unwritable_part.empty() ? self_or(details.written_by) : nullptr;
    }
    repeat_until_settled(drafts, count, [&](TypeDraft& draft) {
        const TypeInfo*& writing = slot_for(*draft.entry, Use::write);
        if (writing != draft.entry || !has_part_written_otherwise(draft)) {
            return false;
        }
        const TypeDraft& copy = add_copy(drafts, *draft.entry);
        copy.details->unreadable_part = copy.details->name;
        writing = slot_for(*copy.entry, Use::write) = copy.entry;
        return true;
    });
    for (const TypeDraft& draft : drafts) {
        // The descriptor that a type names for writing may have got a copy itself.
        if (const TypeInfo*& writing = slot_for(*draft.entry, Use::write); writing != nullptr) {
            writing = slot_for(*writing, Use::write);
        }
    }
    for (TypeDraft& copy : drafts | std::views::drop(count)) {
        for_each_part(*copy.entry, *copy.details,
                      [](const jsonplug_type*& part) { part = slot_for(*part, Use::write); });
    }
}

Error one_way_error(const jsonplug_type& type, Use use) {
    const TypeDetails& details = details_of(type);
    const bool writes = use == Use::write;
    const std::string_view part = writes ? details.unwritable_part : details.unreadable_part;
    std::string reason =
        std::string(details.name) + (writes ? " can only be read" : " can only be written");
    if (part != details.name) {
        reason += ", because it holds " + std::string(part);
    }
    return {ErrorCode::config, std::move(reason)};
}

} // namespace jsonplug::detail
