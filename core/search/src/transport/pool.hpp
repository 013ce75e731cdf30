#pragma once

#include "transport/connection.hpp"

#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

namespace jsonplug::search::detail {

/// Shares out a fixed number of places, first come first served. A place may have an open
/// connection in it.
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
        int bell() const noexcept { return bell_[0]; }

        /// Only for the holder of a granted ticket. It may be null, and may be replaced.
        std::unique_ptr<Connection> connection;

    private:
        friend class Pool;

        Pool& pool_;
        bool granted_ = false;
        std::array<int, 2> bell_{-1, -1};
    };

    explicit Pool(std::size_t places);

    /// After one connection is lost, the others to the same server are likely dead too.
    void close_idle_connections();

private:
    void leave(Ticket& ticket) noexcept;

    std::mutex mutex_;
    std::size_t free_places_;
    std::size_t held_places_ = 0;
    std::vector<std::unique_ptr<Connection>> idle_;
    std::deque<Ticket*> queue_;
};

} // namespace jsonplug::search::detail
