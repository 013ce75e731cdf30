#include "measurement/allocations.hpp"

#include <dlfcn.h>
#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <utility>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define JSONPLUG_SANITIZER_OWNS_MALLOC
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) ||                         \
    __has_feature(memory_sanitizer)
#define JSONPLUG_SANITIZER_OWNS_MALLOC
#endif
#endif

namespace jsonplug::bench {
namespace {

struct Tally {
    Allocations total;
    /// Below zero once blocks from before the count are freed.
    std::int64_t growth = 0;

    void add(std::size_t asked, std::size_t held) noexcept {
        ++total.count;
        total.bytes += asked;
        growth += static_cast<std::int64_t>(held);
        if (growth > 0) {
            total.peak_bytes = std::max(total.peak_bytes, static_cast<std::uint64_t>(growth));
        }
    }
    void remove(std::size_t held) noexcept { growth -= static_cast<std::int64_t>(held); }
};

// This file is linked only into programs, whose thread-local storage needs no allocation.
constinit thread_local Tally* tally = nullptr;

} // namespace

#ifdef JSONPLUG_SANITIZER_OWNS_MALLOC

// GCC ships these without their header.
extern "C" {
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                              void (*)(const volatile void*));
std::size_t __sanitizer_get_allocated_size(const volatile void*);
}

namespace {

[[maybe_unused]] const int hooks = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t size) {
        if (tally != nullptr) {
            tally->add(size, size);
        }
    },
    [](const volatile void* block) {
        if (tally != nullptr && block != nullptr) {
            tally->remove(__sanitizer_get_allocated_size(block));
        }
    });

} // namespace

#else

namespace {

/// The function that the program would have called without ours, so that a replacement such as
/// jemalloc stays in use.
template <class Function> class Next {
public:
    explicit constexpr Next(const char* name) noexcept : name_(name) {}

    Function* operator*() noexcept {
        Function* function = function_.load(std::memory_order_relaxed);
        if (function == nullptr) [[unlikely]] {
            function = reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name_));
            function_.store(function, std::memory_order_relaxed);
        }
        return function;
    }

private:
    const char* name_;
    std::atomic<Function*> function_{nullptr};
};

constinit Next<void*(std::size_t)> next_malloc("malloc");
constinit Next<void*(void*, std::size_t)> next_realloc("realloc");
constinit Next<void*(std::size_t, std::size_t)> next_calloc("calloc");
constinit Next<void*(std::size_t, std::size_t)> next_aligned_alloc("aligned_alloc");
constinit Next<int(void**, std::size_t, std::size_t)> next_posix_memalign("posix_memalign");
constinit Next<void(void*)> next_free("free");

void* counted(void* block, std::size_t size) noexcept {
    if (tally != nullptr && block != nullptr) [[unlikely]] {
        tally->add(size, ::malloc_usable_size(block));
    }
    return block;
}

void count_release(void* block) noexcept {
    if (tally != nullptr && block != nullptr) [[unlikely]] {
        tally->remove(::malloc_usable_size(block));
    }
}

} // namespace

extern "C" {

void* malloc(std::size_t size) noexcept {
    return counted((*next_malloc)(size), size);
}

void* calloc(std::size_t nmemb, std::size_t size) noexcept {
    // Before glibc 2.34 dlsym itself calls calloc, and copes with a refusal.
    static constinit thread_local volatile bool finding = false;
    if (finding) {
        return nullptr;
    }
    finding = true;
    auto* const next = *next_calloc;
    finding = false;
    return counted(next(nmemb, size), nmemb * size);
}

void* realloc(void* ptr, std::size_t size) noexcept {
    count_release(ptr);
    return counted((*next_realloc)(ptr, size), size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return counted((*next_aligned_alloc)(alignment, size), size);
}

int posix_memalign(void** memptr, std::size_t alignment, std::size_t size) noexcept {
    const int error = (*next_posix_memalign)(memptr, alignment, size);
    if (error == 0) {
        counted(*memptr, size);
    }
    return error;
}

void free(void* ptr) noexcept {
    count_release(ptr);
    (*next_free)(ptr);
}

} // extern "C"

#endif

Allocations count_allocations(const std::function<void()>& work) {
    struct Counting {
        Tally own;
        Tally* outer = std::exchange(tally, &own);
        ~Counting() { tally = outer; }
    } counting;
    work();
    return counting.own.total;
}

} // namespace jsonplug::bench
