#include "transport/pool.hpp"

#include <unistd.h>

namespace jsonplug::search::detail {

Pool::Ticket::Ticket(Pool& pool) : pool_(pool), process_(::getpid()) {
    const std::lock_guard lock(pool.mutex_);
    if (pool.process_ != process_) {
        // The threads that held the places, or queued for them, have stayed with the parent.
        pool.process_ = process_;
        pool.held_places_ = 0;
        pool.queue_.clear();
        pool.idle_.clear();
    }
    if (pool.held_places_ < pool.places_) {
        // Giving the connection back must not need memory.
        pool.idle_.reserve(pool.held_places_ + pool.idle_.size() + 1);
        ++pool.held_places_;
        granted_ = true;
        if (!pool.idle_.empty()) {
            connection = std::move(pool.idle_.back());
            pool.idle_.pop_back();
        }
        return;
    }
    bell_.emplace();
    pool.queue_.push_back(this);
}

Pool::Ticket::~Ticket() {
    if (process_ == ::getpid()) {
        pool_.leave(*this);
    }
}

bool Pool::Ticket::is_granted() const {
    const std::lock_guard lock(pool_.mutex_);
    return granted_;
}

Pool::Pool(std::size_t places) : process_(::getpid()), places_(places) {}

void Pool::close_idle_connections() {
    const std::lock_guard lock(mutex_);
    idle_.clear();
}

void Pool::leave(Ticket& ticket) noexcept {
    const std::lock_guard lock(mutex_);
    if (!ticket.granted_) {
        std::erase(queue_, &ticket);
    } else if (queue_.empty()) {
        --held_places_;
        if (ticket.connection) {
            idle_.push_back(std::move(ticket.connection));
        }
    } else {
        Ticket& next = *queue_.front();
        queue_.pop_front();
        next.connection = std::move(ticket.connection);
        next.granted_ = true;
        next.bell_->ring();
    }
}

} // namespace jsonplug::search::detail
