#pragma once

#include "per_thread.hpp"
#include "platform/thread_exit.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace jsonplug::detail {

/// Scratch memory is dropped after a document larger than this, so that one huge document does
/// not stay with a thread for good.
inline constexpr std::size_t largest_retained_document = std::size_t{8} << 20U;

/// Lends a thread's idle item of some owner, or a new one, for one call. A call inside a call
/// finds the first item gone and gets another. No lock is taken and no cache line is shared.
template <class Item> class Lease {
public:
    template <class... Arguments>
    [[gnu::always_inline]] explicit Lease(std::uint64_t owner, const Arguments&... arguments) {
        if (Node* first = idle().first; first != nullptr && first->owner == owner) [[likely]] {
            first->home->first = first->next;
            node_ = first;
        } else {
            node_ = find_or_make(owner, arguments...);
        }
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    [[gnu::always_inline]] ~Lease() {
        if (retained_ && node_->home != nullptr) [[likely]] {
            node_->next = std::exchange(node_->home->first, node_);
        } else {
            destroy(node_);
        }
    }

    Item& operator*() const noexcept { return node_->item; }
    Item* operator->() const noexcept { return &node_->item; }

    /// The item is freed after this call if its document was too large to keep the memory for.
    void used_for(std::size_t bytes) noexcept {
        retained_ = retained_ && bytes <= largest_retained_document;
    }
    void discard() noexcept { retained_ = false; }

    /// Frees this thread's idle items of an owner. Other threads' go when they are crowded out.
    static void forget(std::uint64_t owner) noexcept {
        drop_if([owner](const Node& node) { return node.owner == owner; });
    }

private:
    struct Idle;

    /// Each call writes to it, which would slow other threads that read its neighbours.
    struct alignas(64) Node {
        Item item;
        std::uint64_t owner;
        Node* next;
        /// The list to go back to, or null. In a shared library each look at thread-local storage
        /// is a call, and this saves the second one.
        Idle* home;
    };

    // It has no destructor, so it is still there for calls from other objects' destructors.
    struct Idle {
        Node* first;
        ThreadExitTask closing;
        /// Whether `closing` is still to come, so that what is kept will be freed.
        bool is_open;
    };

    static constexpr std::size_t most_idle = 16;

    template <class... Arguments>
    [[gnu::noinline, gnu::cold]] static Node* find_or_make(std::uint64_t owner,
                                                           const Arguments&... arguments) {
        for (Node** link = &idle().first; *link != nullptr; link = &(*link)->next) {
            if ((*link)->owner == owner) {
                return std::exchange(*link, (*link)->next);
            }
        }
        if (idle().closing.run == nullptr) {
            idle().closing.run = &close;
            idle().is_open = at_thread_exit(idle().closing);
        }
        drop_if([count = std::size_t{0}](const Node& /*node*/) mutable {
            return ++count >= most_idle;
        });
        return new Node{Item(arguments...), owner, nullptr, idle().is_open ? &idle() : nullptr};
    }

    static void close() noexcept {
        idle().is_open = false;
        drop_if([](const Node& /*node*/) { return true; });
    }

    [[gnu::noinline, gnu::cold]] static void destroy(Node* node) noexcept { delete node; }

    template <class Test> static void drop_if(Test test) noexcept {
        for (Node** link = &idle().first; *link != nullptr;) {
            if (test(**link)) {
                delete std::exchange(*link, (*link)->next);
            } else {
                link = &(*link)->next;
            }
        }
    }

    [[gnu::always_inline]] static Idle& idle() noexcept { return per_thread<Idle>(); }

    Node* node_;
    bool retained_ = true;
};

} // namespace jsonplug::detail
