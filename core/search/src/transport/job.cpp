#include "transport/job.hpp"

#include "sql_text.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <climits>
#include <utility>

namespace jsonplug::search::detail {

namespace {

using Clock = std::chrono::steady_clock;

[[noreturn]] void fail_cancelled() {
    throw SearchError(SearchErrorCode::cancelled, "the call was cancelled");
}

/// Returns false at the deadline, and on a signal.
bool poll_until_ready(const Wait& wait) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(wait.deadline - Clock::now());
    pollfd watched{wait.socket, static_cast<short>(wait.to_write ? POLLOUT : POLLIN), 0};
    return ::poll(&watched, 1, static_cast<int>(std::clamp<long long>(left.count(), 0, INT_MAX))) >
           0;
}

} // namespace

Suspension::Awaiter::~Awaiter() {
    // From here on the socket may be closed, and its number given to another file.
    const std::lock_guard lock(owner_.mutex_);
    owner_.wait_ = {};
}

void Suspension::Awaiter::await_suspend(std::coroutine_handle<> waiting) {
    const std::lock_guard lock(owner_.mutex_);
    owner_.wait_ = wait_;
    owner_.waiting_ = waiting;
    if (owner_.cancelled_for_good_) {
        owner_.interrupt(Interruption::cancelled);
    }
}

void Suspension::start(std::chrono::milliseconds timeout) {
    // Longer would overflow the clock.
    constexpr std::chrono::milliseconds longest = std::chrono::years(100);
    timeout_ = timeout;
    deadline_ = Clock::now() + std::min(timeout, longest);
    interruption_ = Interruption::none;
    throw_if_interrupted();
}

Suspension::Awaiter Suspension::until_ready(int socket, bool to_write, const char* awaited) {
    awaited_ = awaited;
    return {*this, {socket, to_write, deadline_}};
}

void Suspension::throw_if_interrupted() const {
    const Interruption interruption = interruption_;
    if (cancelled_for_good_ || interruption == Interruption::cancelled) {
        fail_cancelled();
    }
    if (interruption == Interruption::timed_out) {
        throw SearchError(SearchErrorCode::timed_out,
                          concat("timed out after ", std::to_string(timeout_.count()),
                                 " ms, waiting for ", awaited_));
    }
}

Wait Suspension::wait() const {
    const std::lock_guard lock(mutex_);
    return wait_;
}

void Suspension::check_deadline() {
    const std::lock_guard lock(mutex_);
    if (Clock::now() >= wait_.deadline) {
        interrupt(Interruption::timed_out);
    }
}

void Suspension::cancel_round_trip() {
    const std::lock_guard lock(mutex_);
    interrupt(Interruption::cancelled);
}

void Suspension::cancel_for_good() {
    cancelled_for_good_ = true;
    cancel_round_trip();
}

void Suspension::interrupt(Interruption reason) {
    if (wait_.socket >= 0) {
        interruption_ = reason;
        ::shutdown(wait_.socket, SHUT_RDWR);
    }
}

Job::Job() noexcept = default;
Job::Job(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Job::Job(Job&& other) noexcept = default;
Job& Job::operator=(Job&& other) noexcept = default;
Job::~Job() = default;

bool Job::advance() {
    if (std::exchange(state_->started, true)) {
        state_->suspension->resume();
    } else if (state_->cancelled) {
        fail_cancelled();
    } else {
        state_->task.start();
    }
    if (!state_->task.done()) {
        return false;
    }
    state_->task.await_resume();
    return true;
}

Wait Job::wait() const {
    return state_->suspension->wait();
}

void Job::cancel() {
    state_->cancelled = true;
    if (state_->started) {
        state_->suspension->cancel_round_trip();
    }
}

std::function<void()> Job::deadline_check() const {
    return [weak = std::weak_ptr(state_->suspension)] {
        if (const auto suspension = weak.lock()) {
            suspension->check_deadline();
        }
    };
}

void Job::run() {
    while (!advance()) {
        const Wait awaited = wait();
        while (!poll_until_ready(awaited)) {
            if (Clock::now() >= awaited.deadline) {
                state_->suspension->check_deadline();
                break;
            }
        }
    }
}

} // namespace jsonplug::search::detail
