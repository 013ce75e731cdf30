#pragma once

#include <jsonplug/search/detail/operation.hpp>

// Boost 1.81's awaitable.hpp uses std::exchange without including it.
#include <utility>

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/compose.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <exception>
#include <memory>
#include <type_traits>

namespace jsonplug::search::detail {

/// Waits on a job's socket without owning it.
struct AsioWaiter {
    explicit AsioWaiter(const boost::asio::any_io_executor& executor)
        : socket(executor), timer(executor) {}
    AsioWaiter(const AsioWaiter&) = delete;
    AsioWaiter& operator=(const AsioWaiter&) = delete;
    ~AsioWaiter() { let_go(); }

    /// Must come before the job goes on, since that may close the socket.
    void let_go() {
        if (socket.is_open()) {
            socket.release();
            timer.cancel();
        }
    }

    void watch(const Job& job) {
        const Wait wait = job.wait();
        socket.assign(wait.socket);
        ready_when = wait.to_write ? Socket::wait_write : Socket::wait_read;
        timer.expires_at(wait.deadline);
        // The check only shuts the socket down, so the two handlers need no strand.
        timer.async_wait([check = job.deadline_check()](boost::system::error_code stopped) {
            if (!stopped) {
                check();
            }
        });
    }

    using Socket = boost::asio::posix::stream_descriptor;
    Socket socket;
    Socket::wait_type ready_when = Socket::wait_read;
    boost::asio::steady_timer timer;
};

/// The body of a composed operation that drives a job.
template <class Result> class AsioDriver {
public:
    /// What `prepare` throws goes to the completion handler, like any other failure.
    template <class Prepare>
    AsioDriver(const boost::asio::any_io_executor& executor, const Prepare& prepare)
        : waiter_(std::make_unique<AsioWaiter>(executor)) {
        try {
            operation_ = prepare();
        } catch (...) {
            failure_ = std::current_exception();
        }
    }

    template <class Self> void operator()(Self& self, boost::system::error_code wait_error = {}) {
        AsioWaiter& waiter = *waiter_;
        if (!std::exchange(started_, true)) {
            // A handler must not run inside the call that was given it.
            boost::asio::post(waiter.timer.get_executor(), std::move(self));
            return;
        }
        const bool cancelled =
            wait_error || self.cancelled() != boost::asio::cancellation_type::none;
        if (must_wait(cancelled)) {
            waiter.socket.async_wait(waiter.ready_when, std::move(self));
            return;
        }
        operation_.job = Job();
        const std::exception_ptr failure = failure_;
        if constexpr (std::is_void_v<Result>) {
            self.complete(failure);
        } else {
            Result result = failure ? Result() : std::move(*operation_.result);
            self.complete(failure, std::move(result));
        }
    }

private:
    bool must_wait(bool cancelled) {
        if (failure_) {
            return false;
        }
        try {
            waiter_->let_go();
            if (cancelled) {
                operation_.job.cancel();
            }
            if (!operation_.job.advance()) {
                waiter_->watch(operation_.job);
                return true;
            }
        } catch (...) {
            failure_ = std::current_exception();
            waiter_->let_go();
        }
        return false;
    }

    Operation<Result> operation_;
    // After the operation, so that it lets go of the socket first.
    std::unique_ptr<AsioWaiter> waiter_;
    std::exception_ptr failure_;
    bool started_ = false;
};

template <class Result> struct Completion {
    using Signature = void(std::exception_ptr, Result);
};
template <> struct Completion<void> {
    using Signature = void(std::exception_ptr);
};

} // namespace jsonplug::search::detail
