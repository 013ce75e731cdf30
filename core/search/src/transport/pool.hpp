#pragma once

#include "transport/bell.hpp"
#include "transport/connection.hpp"

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace jsonplug::search::detail {

/// Shares out a fixed number of places, first come first served. A place may have an open
/// connection in it. A forked child starts with all places free.
class Pool {
public:
    /// A session's claim on a place. It gives the place back when it is destroyed.
    class Ticket {
    public:
        explicit Ticket(Pool& pool);
        Ticket(const Ticket&) = delete;
        Ticket& operator=(const Ticket&) = delete;
        ~Ticket();

        bool is_granted() const;
        /// For a ticket that had to queue: a socket that becomes readable when it is granted.
        int bell() const noexcept { return bell_->socket(); }

        /// Only for the holder of a granted ticket. It may be null, and may be replaced.
        std::unique_ptr<Connection> connection;

    private:
        friend class Pool;

        Pool& pool_;
        bool granted_ = false;
        int process_;
        std::optional<Bell> bell_;
    };

    explicit Pool(std::size_t places);

    /// After one connection is lost, the others to the same server are likely dead too.
    void close_idle_connections();

private:
    void leave(Ticket& ticket) noexcept;

    std::mutex mutex_;
    int process_;
    std::size_t places_;
    std::size_t held_places_ = 0;
    std::vector<std::unique_ptr<Connection>> idle_;
    std::deque<Ticket*> queue_;
};

} // namespace jsonplug::search::detail
