#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace jsonplug::search::detail {

/// Lets a job, which can wait only for sockets, wait for another thread.
class Bell {
public:
    Bell() {
        if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data()) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot wait for a connection");
        }
    }

    Bell(const Bell&) = delete;
    Bell& operator=(const Bell&) = delete;

    ~Bell() {
        ::close(ends_[0]);
        ::close(ends_[1]);
    }

    /// Becomes readable when the bell rings, and stays so.
    int socket() const noexcept { return ends_[0]; }
    void ring() const noexcept { ::shutdown(ends_[0], SHUT_RDWR); }

private:
    std::array<int, 2> ends_{};
};

} // namespace jsonplug::search::detail
