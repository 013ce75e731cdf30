#pragma once

#include "transport/task.hpp"

#include <jsonplug/search/detail/operation.hpp>

#include <atomic>
#include <chrono>
#include <coroutine>
#include <memory>
#include <mutex>

namespace jsonplug::search::detail {

/// Where a session's job waits for a socket. Time-outs and cancellation, from any thread, end the
/// wait by shutting that socket down, which wakes poll() and Asio alike.
class Suspension {
public:
    class [[nodiscard]] Awaiter {
    public:
        Awaiter(Suspension& owner, const Wait& wait) noexcept : owner_(owner), wait_(wait) {}
        Awaiter(const Awaiter&) = delete;
        Awaiter& operator=(const Awaiter&) = delete;
        ~Awaiter();

        bool await_ready() const noexcept { return false; }
        void await_suspend(std::coroutine_handle<> waiting);
        void await_resume() const { owner_.throw_if_interrupted(); }

    private:
        Suspension& owner_;
        Wait wait_;
    };

    /// Starts the clock of a round trip.
    void start(std::chrono::milliseconds timeout);
    /// `awaited` is a literal that names, for an error, what did not come.
    Awaiter until_ready(int socket, bool to_write, const char* awaited);
    void throw_if_interrupted() const;

    Wait wait() const;
    void resume() const { waiting_.resume(); }

    // Any thread may call these.
    void check_deadline();
    void cancel_round_trip();
    void cancel_for_good();

private:
    enum class Interruption : std::uint8_t { none, timed_out, cancelled };

    void interrupt(Interruption reason);

    mutable std::mutex mutex_;
    Wait wait_;
    std::atomic<Interruption> interruption_{Interruption::none};
    std::atomic<bool> cancelled_for_good_{false};
    std::coroutine_handle<> waiting_;
    std::chrono::milliseconds timeout_{};
    std::chrono::steady_clock::time_point deadline_;
    const char* awaited_ = "";
};

struct Job::State {
    /// Shares in the session, which must outlive the task.
    std::shared_ptr<Suspension> suspension;
    Task task;
    bool started = false;
    bool cancelled = false;
};

} // namespace jsonplug::search::detail
