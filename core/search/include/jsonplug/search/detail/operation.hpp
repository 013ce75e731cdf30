#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <utility>

// Each call is written once, as a job that stops whenever its socket is not ready. The blocking
// forms wait with poll(), and the async forms with Asio.
namespace jsonplug::search::detail {

struct Wait {
    int socket = -1;
    bool to_write = false;
    std::chrono::steady_clock::time_point deadline{};
};

class JSONPLUG_API Job {
public:
    struct State;

    Job() noexcept;
    explicit Job(std::unique_ptr<State> state) noexcept;
    Job(Job&& other) noexcept;
    Job& operator=(Job&& other) noexcept;
    ~Job();

    /// Works until it is done (true) or has to wait (false). Throws what the job throws.
    bool advance();
    Wait wait() const;
    /// Makes the next `advance` fail as cancelled.
    void cancel();
    /// Ends the wait if its deadline has passed. Any thread may call the function at any time.
    std::function<void()> deadline_check() const;

    /// Blocks until it is done.
    void run();

private:
    std::unique_ptr<State> state_;
};

/// A job and the place where it leaves its result.
template <class Result> struct Operation {
    std::unique_ptr<Result> result = std::make_unique<Result>();
    Job job;

    Result run() {
        job.run();
        return std::move(*result);
    }
};

template <> struct Operation<void> {
    Job job;

    void run() { job.run(); }
};

} // namespace jsonplug::search::detail
