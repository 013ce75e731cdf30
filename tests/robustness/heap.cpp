#include "robustness/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace jsonplug::test::heap {
namespace {

thread_local std::size_t count = 0;
thread_local std::size_t failing = SIZE_MAX;
thread_local std::size_t failure_count = 0;
std::atomic<std::size_t> bytes{0};
std::atomic<std::size_t> most_bytes{0};
std::atomic<std::size_t> block_count{0};

bool next_fails() noexcept {
    const std::size_t place = count++;
    return place >= failing && place - failing < failure_count;
}

void* allocate(std::size_t size, std::align_val_t alignment = {}) noexcept {
    void* block = nullptr;
    if (next_fails() ||
        ::posix_memalign(&block,
                         std::max(alignof(std::max_align_t), static_cast<std::size_t>(alignment)),
                         std::max<std::size_t>(size, 1)) != 0) {
        return nullptr;
    }
    if (const std::size_t now = bytes += ::malloc_usable_size(block); now > most_bytes) {
        most_bytes = now;
    }
    ++block_count;
    return block;
}

void release(void* block) noexcept {
    bytes -= ::malloc_usable_size(block);
    block_count -= block != nullptr ? 1 : 0;
    std::free(block);
}

} // namespace

std::size_t allocations() noexcept {
    return count;
}
std::size_t in_use() noexcept {
    return bytes;
}
std::size_t peak() noexcept {
    return most_bytes;
}
void reset_peak() noexcept {
    most_bytes = in_use();
}
std::size_t blocks() noexcept {
    return block_count;
}
void fail_after(std::size_t successes, std::size_t failures) noexcept {
    failure_count = failures;
    failing = count + successes;
}
bool stop_failing() noexcept {
    return std::exchange(failing, SIZE_MAX) < count;
}

} // namespace jsonplug::test::heap

namespace heap = jsonplug::test::heap;

// A Document and BSON grow by `realloc`. Only a sanitizer sees a leak of such a block.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved.
extern "C" void* realloc(void* block, std::size_t size) noexcept {
    void* const moved = heap::next_fails() ? nullptr : std::malloc(size);
    if (moved != nullptr && block != nullptr) {
        std::memcpy(moved, block, std::min(size, ::malloc_usable_size(block)));
        std::free(block);
    }
    return moved;
}

void* operator new(std::size_t size) {
    void* block = heap::allocate(size);
    return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new[](std::size_t size) {
    return ::operator new(size);
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return heap::allocate(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return heap::allocate(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    void* block = heap::allocate(size, alignment);
    return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new(std::size_t size, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
    return heap::allocate(size, alignment);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    heap::release(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    heap::release(block);
}
void operator delete(void* block) noexcept {
    heap::release(block);
}
void operator delete[](void* block) noexcept {
    heap::release(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    heap::release(block);
}
void operator delete[](void* block, std::size_t /*size*/) noexcept {
    heap::release(block);
}
