#pragma once

#include "mapping/schema.hpp"
#include "transport/job.hpp"

#include <jsonplug/search/endpoint.hpp>
#include <jsonplug/search/reply.hpp>

#include <map>
#include <memory>
#include <string>
#include <string_view>

struct st_mysql;
struct st_mysql_res;

namespace jsonplug::search::detail {

/// One connection, through the non-blocking calls of Connector/C.
class Connection {
public:
    Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    /// Never blocks, even in the middle of a call.
    ~Connection();

    Task open(const Endpoint& endpoint, Suspension& suspension);

    /// Sends SQL and reads all its result sets. `warned` is set if one of them had a warning.
    Task exchange(std::string_view sql, const RowHandler& on_row, Reply& reply, bool& warned,
                  Suspension& suspension);

    /// False while an answer is outstanding, and after an exchange that broke off.
    bool is_in_step() const noexcept { return in_step_; }
    /// False once the server has hung up, and in a process that was forked from the one that
    /// connected.
    bool is_usable() const noexcept;

    /// Kept here because a server that restarts, perhaps with other columns, ends its connections.
    std::map<std::string, std::shared_ptr<const Schema>, std::less<>> schemas;
    std::map<std::string, std::shared_ptr<Alphabet>, std::less<>> alphabets;

private:
    bool is_inherited() const noexcept;
    int start_connecting(const Endpoint& endpoint);
    /// Every call of the connector that may touch the socket goes through this.
    int call(const auto& work) const;
    void keep_from_children() const noexcept;
    int go_on();
    /// Waits until the call that was just started has returned.
    Task finish_call(Suspension& suspension);
    [[noreturn]] void fail_exchange(std::string_view sql);
    int socket() const noexcept;

    st_mysql* mysql_;
    int owner_;
    bool with_tls_ = false;
    bool in_step_ = false;

    // The call in progress: what it waits for, how it goes on, and where it leaves its answer.
    int awaited_ = 0;
    int (*go_on_)(Connection& self) = nullptr;
    st_mysql* connected_ = nullptr;
    int status_ = 0;
    st_mysql_res* rows_ = nullptr;
    char** row_ = nullptr;
};

} // namespace jsonplug::search::detail
