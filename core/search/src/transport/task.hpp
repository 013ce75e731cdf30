#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace jsonplug::search::detail {

/// A coroutine that starts when it is awaited. Results go through its reference parameters.
class [[nodiscard]] Task {
public:
    struct promise_type {
        struct ReturnToCaller : std::suspend_always {
            std::coroutine_handle<>
            await_suspend(std::coroutine_handle<promise_type> self) noexcept {
                return self.promise().caller;
            }
        };

        Task get_return_object() noexcept {
            return Task(std::coroutine_handle<promise_type>::from_promise(*this));
        }
        std::suspend_always initial_suspend() noexcept { return {}; }
        ReturnToCaller final_suspend() noexcept { return {}; }
        void return_void() noexcept {}
        void unhandled_exception() noexcept { failure = std::current_exception(); }

        std::coroutine_handle<> caller = std::noop_coroutine();
        std::exception_ptr failure;
    };

    Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Task& operator=(Task&&) = delete;
    ~Task() {
        if (handle_) {
            handle_.destroy();
        }
    }

    void start() const { handle_.resume(); }
    bool done() const noexcept { return handle_.done(); }

    // Running it here keeps the stack flat in a loop of tasks that never have to wait.
    bool await_ready() const {
        start();
        return done();
    }

    void await_suspend(std::coroutine_handle<> caller) const noexcept {
        handle_.promise().caller = caller;
    }

    void await_resume() const {
        if (handle_.promise().failure) {
            std::rethrow_exception(handle_.promise().failure);
        }
    }

private:
    explicit Task(std::coroutine_handle<promise_type> handle) noexcept : handle_(handle) {}

    std::coroutine_handle<promise_type> handle_;
};

} // namespace jsonplug::search::detail
