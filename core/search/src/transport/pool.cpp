#include "transport/pool.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace jsonplug::search::detail {

Pool::Ticket::Ticket(Pool& pool) : pool_(pool) {
    const std::lock_guard lock(pool.mutex_);
    if (pool.free_places_ > 0) {
        // Giving the connection back must not need memory.
        pool.idle_.reserve(pool.held_places_ + pool.idle_.size() + 1);
        --pool.free_places_;
        ++pool.held_places_;
        granted_ = true;
        if (!pool.idle_.empty()) {
            connection = std::move(pool.idle_.back());
            pool.idle_.pop_back();
        }
        return;
    }
    pool.queue_.push_back(this);
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, bell_.data()) != 0) {
        pool.queue_.pop_back();
        throw std::system_error(errno, std::generic_category(), "cannot wait for a connection");
    }
}

Pool::Ticket::~Ticket() {
    pool_.leave(*this);
    for (const int socket : bell_) {
        if (socket >= 0) {
            ::close(socket);
        }
    }
}

bool Pool::Ticket::is_granted() const {
    const std::lock_guard lock(pool_.mutex_);
    return granted_;
}

Pool::Pool(std::size_t places) : free_places_(places) {}

void Pool::close_idle_connections() {
    const std::lock_guard lock(mutex_);
    idle_.clear();
}

void Pool::leave(Ticket& ticket) noexcept {
    const std::lock_guard lock(mutex_);
    if (!ticket.granted_) {
        std::erase(queue_, &ticket);
    } else if (queue_.empty()) {
        ++free_places_;
        --held_places_;
        if (ticket.connection) {
            idle_.push_back(std::move(ticket.connection));
        }
    } else {
        Ticket& next = *queue_.front();
        queue_.pop_front();
        next.connection = std::move(ticket.connection);
        next.granted_ = true;
        ::shutdown(next.bell_[1], SHUT_RDWR);
    }
}

} // namespace jsonplug::search::detail
