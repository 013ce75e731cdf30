#pragma once

#include <pthread.h>

#include <cerrno>
#include <csignal>

namespace jsonplug::search::detail {

/// OpenSSL's writes raise SIGPIPE once the server has hung up. While this object lives, the signal
/// is held back from this thread, and then discarded.
class PipeSignalGuard {
public:
    explicit PipeSignalGuard(bool is_needed) noexcept {
        if (!is_needed) {
            return;
        }
        sigemptyset(&pipe_);
        sigaddset(&pipe_, SIGPIPE);
        sigset_t mask;
        ::pthread_sigmask(SIG_BLOCK, &pipe_, &mask);
        unblocks_ = sigismember(&mask, SIGPIPE) == 0;
        // One that was waiting already is the program's own.
        discards_ = unblocks_ || (::sigpending(&mask) == 0 && sigismember(&mask, SIGPIPE) == 0);
    }

    PipeSignalGuard(const PipeSignalGuard&) = delete;
    PipeSignalGuard& operator=(const PipeSignalGuard&) = delete;

    ~PipeSignalGuard() {
        const timespec no_wait{};
        while (discards_ && ::sigtimedwait(&pipe_, nullptr, &no_wait) < 0 && errno == EINTR) {
        }
        if (unblocks_) {
            ::pthread_sigmask(SIG_UNBLOCK, &pipe_, nullptr);
        }
    }

private:
    sigset_t pipe_{};
    bool discards_ = false;
    bool unblocks_ = false;
};

} // namespace jsonplug::search::detail
