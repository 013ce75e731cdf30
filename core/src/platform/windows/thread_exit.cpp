#include "platform/thread_exit.hpp"

#include "per_thread.hpp"

#include <jsonplug/codec/extensions.h>

#include <windows.h>

#include <cstdlib>
#include <exception>
#include <utility>

namespace jsonplug::detail {
namespace {

/// Stands before the memory that a ThreadSlot gives out.
struct alignas(std::max_align_t) BlockHeader {
    BlockHeader* older;
    DWORD slot;
};

/// Like `thread_local` itself, this has no way to report a lack of room.
DWORD new_slot() noexcept {
    const DWORD slot = ::TlsAlloc();
    if (slot == TLS_OUT_OF_INDEXES) {
        std::terminate();
    }
    return slot;
}

DWORD newest_block_slot() noexcept {
    static const DWORD slot = new_slot();
    return slot;
}

BlockHeader* newest_block() noexcept {
    return static_cast<BlockHeader*>(::TlsGetValue(newest_block_slot()));
}

struct Tasks {
    ThreadExitTask* first;
};

void NTAPI on_thread_event(void* /*module*/, DWORD event, void* /*reserved*/) {
    if (event != DLL_THREAD_DETACH || newest_block() == nullptr) {
        return;
    }
    for (Tasks& tasks = per_thread<Tasks>(); tasks.first != nullptr;) {
        std::exchange(tasks.first, tasks.first->next)->run();
    }
    while (BlockHeader* block = newest_block()) {
        ::TlsSetValue(block->slot, nullptr);
        ::TlsSetValue(newest_block_slot(), block->older);
        std::free(block);
    }
}

// Windows calls the entries of these sections by the alphabet, so the run time's own come first.
JSONPLUG_KEPT_IN_SECTION(".CRT$XLY") const PIMAGE_TLS_CALLBACK thread_events = on_thread_event;

} // namespace

ThreadSlot::ThreadSlot() noexcept : index_(new_slot()) {}

void* ThreadSlot::block(std::size_t size) const noexcept {
    auto* header = static_cast<BlockHeader*>(::TlsGetValue(index_));
    if (header == nullptr) [[unlikely]] {
        header = static_cast<BlockHeader*>(std::calloc(1, sizeof(BlockHeader) + size));
        if (header == nullptr) {
            std::terminate();
        }
        *header = {newest_block(), index_};
        ::TlsSetValue(newest_block_slot(), header);
        ::TlsSetValue(index_, header);
    }
    return header + 1;
}

bool at_thread_exit(ThreadExitTask& task) noexcept {
    task.next = std::exchange(per_thread<Tasks>().first, &task);
    return true;
}

} // namespace jsonplug::detail
