#include "platform/thread_exit.hpp"

#include <pthread.h>

#include <optional>

namespace jsonplug::detail {
namespace {

void run_tasks(void* first) noexcept {
    for (const auto* task = static_cast<ThreadExitTask*>(first); task != nullptr;
         task = task->next) {
        task->run();
    }
}

std::optional<pthread_key_t> make_key() noexcept {
    pthread_key_t key{};
    return ::pthread_key_create(&key, run_tasks) == 0 ? std::optional(key) : std::nullopt;
}

} // namespace

bool at_thread_exit(ThreadExitTask& task) noexcept {
    static const std::optional<pthread_key_t> key = make_key();
    if (!key) {
        return false;
    }
    task.next = static_cast<ThreadExitTask*>(::pthread_getspecific(*key));
    return ::pthread_setspecific(*key, &task) == 0;
}

} // namespace jsonplug::detail
