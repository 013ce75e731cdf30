#include "robustness/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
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

void* allocate(std::size_t size, std::align_val_t alignment = {}) noexcept {
    const bool fails = count >= failing && count - failing < failure_count;
    ++count;
    void* block = nullptr;
    if (fails ||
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
