#pragma once

#include "per_thread.hpp"
#include "platform/thread_exit.hpp"

#include <jsonplug/codec/extensions.h>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace jsonplug::detail {

/// Scratch memory is dropped after a document larger than this, so that one huge document does
/// not stay with a thread for good.
inline constexpr std::size_t largest_retained_document = std::size_t{8} << 20U;

/// Lends a thread's idle item of some owner, or a new one, for one call. A call inside a call
/// finds the first item gone and gets another. No lock is taken and no cache line is shared.
template <class Kept> class Lease {
public:
    template <class... Arguments>
    JSONPLUG_ALWAYS_INLINE explicit Lease(std::uint64_t owner, const Arguments&... arguments) {
        if (Entry*& first = idle().first; first != nullptr && first->owner == owner) [[likely]] {
            entry_ = std::exchange(first, first->next);
        } else {
            entry_ = find_or_make(owner, arguments...);
        }
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    JSONPLUG_ALWAYS_INLINE ~Lease() {
        // No object of the application outlasts its call.
        if constexpr (requires { entry_->item.donor; }) {
            if (entry_->item.donor.object != nullptr) [[unlikely]] {
                entry_->item.donor.object = nullptr;
            }
        }
        give_back(entry_, retained_);
    }

    Kept& operator*() const noexcept { return entry_->item; }
    Kept* operator->() const noexcept { return &entry_->item; }

    /// The item is freed after this call if its document was too large to keep the memory for.
    void used_for(std::size_t bytes) noexcept {
        retained_ = retained_ && bytes <= largest_retained_document;
    }
    void discard() noexcept { retained_ = false; }

    /// Runs a part of the call that would leave the item unfit for another if it threw.
    template <class Work> auto run(Work work) {
        try {
            return work();
        } catch (...) {
            discard();
            throw;
        }
    }

    /// Frees this thread's idle items of an owner. Other threads' go when they are crowded out.
    static void forget(std::uint64_t owner) noexcept {
        drop_if([owner](const Entry& entry) { return entry.owner == owner; });
    }

private:
    /// Each call writes to it, which would slow other threads that read its neighbours.
    struct alignas(64) Entry {
        Kept item;
        std::uint64_t owner;
        Entry* next;
    };

    // It has no destructor, so it is still there for calls from other objects' destructors.
    struct Idle {
        Entry* first;
        ThreadExitTask closing;
        /// Whether `closing` is still to come, so that what is kept will be freed.
        bool is_open;
    };

    static constexpr std::size_t most_idle = 16;

    template <class... Arguments>
    JSONPLUG_NOINLINE JSONPLUG_COLD static Entry* find_or_make(std::uint64_t owner,
                                                               const Arguments&... arguments) {
        for (Entry** link = &idle().first; *link != nullptr; link = &(*link)->next) {
            if ((*link)->owner == owner) {
                return std::exchange(*link, (*link)->next);
            }
        }
        if (idle().closing.run == nullptr) {
            idle().closing.run = &close;
            idle().is_open = at_thread_exit(idle().closing);
        }
        drop_if([count = std::size_t{0}](const Entry& /*entry*/) mutable {
            return ++count >= most_idle;
        });
        return new Entry{Kept(arguments...), owner, nullptr};
    }

    static void close() noexcept {
        idle().is_open = false;
        drop_if([](const Entry& /*entry*/) { return true; });
    }

    /// As a call it looks the thread up again, for a fiber may have moved to another one.
    JSONPLUG_NOINLINE static void give_back(Entry* entry, bool is_retained) noexcept {
        if (Idle& list = idle(); is_retained && list.is_open) [[likely]] {
            entry->next = std::exchange(list.first, entry);
        } else {
            destroy(entry);
        }
    }

    JSONPLUG_NOINLINE JSONPLUG_COLD static void destroy(Entry* entry) noexcept { delete entry; }

    template <class Test> static void drop_if(Test test) noexcept {
        for (Entry** link = &idle().first; *link != nullptr;) {
            if (test(**link)) {
                delete std::exchange(*link, (*link)->next);
            } else {
                link = &(*link)->next;
            }
        }
    }

    JSONPLUG_ALWAYS_INLINE static Idle& idle() noexcept { return per_thread<Idle>(); }

    Entry* entry_;
    bool retained_ = true;
};

} // namespace jsonplug::detail
