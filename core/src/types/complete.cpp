#include "platform/keep_loaded.hpp"
#include "types/registry.hpp"
#include "types/type_draft.hpp"

#include <mutex>
#include <unordered_set>

// Describes a type and all that it refers to, and publishes them together.
namespace jsonplug::detail {
namespace {

/// Describing runs the application's constructors, so it is done without a lock, into drafts.
TypeDrafts draft_closure(TypeInfo& root) {
    TypeDrafts drafts;
    std::unordered_set<const jsonplug_type*> known;
    const auto add = [&](const jsonplug_type* type) {
        auto* entry = const_cast<TypeInfo*>(static_cast<const TypeInfo*>(type));
        if (entry != nullptr && entry->describe != nullptr &&
            !entry->ready.load(std::memory_order_acquire) && known.insert(type).second) {
            drafts.emplace_back(*entry);
        }
    };
    add(&root);
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds to its own range.
    for (std::size_t next = 0; next < drafts.size(); ++next) {
        TypeDraft& draft = drafts[next];
        TypeBuilder builder(draft);
        draft.entry->describe(builder);
        draft.sample.reset();
        TypeDetails& details = *draft.details;
        for_each_part(draft.descriptor, details, add);
        for (const TypeInfo* other : {details.created_by, details.written_by, details.dynamic_array,
                                      details.dynamic_object}) {
            add(other);
        }
    }
    return drafts;
}

/// Another thread may have completed some of them meanwhile.
TypeDrafts still_missing(TypeDrafts& drafts) {
    TypeDrafts missing;
    for (TypeDraft& draft : drafts) {
        if (!draft.entry->ready.load()) {
            std::ranges::move(draft.constants, std::back_inserter(missing));
            missing.push_back(std::move(draft));
        }
    }
    return missing;
}

} // namespace

void complete(TypeInfo& type) {
    // The registry and the plugins' plans will point into the library that has the type.
    keep_loaded(&type);
    TypeDrafts described = draft_closure(type);

    static std::mutex publishing;
    const std::lock_guard lock(publishing);
    TypeDrafts drafts = still_missing(described);
    for (TypeDraft& draft : drafts) {
        draft.publish();
    }
    for (const TypeDraft& draft : drafts) {
        derive_reuse_flags(*draft.entry);
    }
    apply_bounds(drafts);
    settle_uses(drafts);
    // Nothing may throw between the first type's becoming ready and the last one's.
    for (TypeDraft& draft : drafts) {
        draft.entry->details = draft.details.release();
        draft.entry = draft.own_entry != nullptr ? draft.own_entry.release() : draft.entry;
    }
    for (const TypeDraft& draft : drafts) {
        draft.entry->ready.store(true, std::memory_order_release);
    }
    for (const TypeDraft& draft : drafts) {
        if (draft.entry->describe != nullptr) {
            register_type(*draft.entry);
        }
    }
}

} // namespace jsonplug::detail
