#include "transport/connection.hpp"

#include "sql_text.hpp"
#include "transport/signals.hpp"
#include "transport/tls.hpp"

#include <errmsg.h>
#include <fcntl.h>
#include <mysql.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <new>
#include <utility>

namespace jsonplug::search::detail {
namespace {

template <class Value> void set_option(MYSQL* mysql, mysql_option option, Value value) {
    mysql_options(mysql, option, &value);
}

void configure(MYSQL* mysql, const Endpoint& endpoint) {
    // Left to itself, the connector takes "localhost" for MySQL's own socket.
    set_option<unsigned>(mysql, MYSQL_OPT_PROTOCOL,
                         endpoint.socket.empty() ? MYSQL_PROTOCOL_TCP : MYSQL_PROTOCOL_SOCKET);
    set_option<unsigned>(mysql, MYSQL_OPT_LOCAL_INFILE, 0);
    set_tls_options(mysql, endpoint.tls);
    if (endpoint.tls && !endpoint.socket.empty()) {
        // Here the handshake may start without a wait before it. This bounds its first read.
        set_option<unsigned>(mysql, MYSQL_OPT_CONNECT_TIMEOUT, 1);
    }
}

[[noreturn]] void fail_to_connect(const Endpoint& endpoint, std::string_view reason) {
    const std::string address = endpoint.socket.empty()
                                    ? concat(endpoint.host, ":", std::to_string(endpoint.port))
                                    : endpoint.socket.string();
    throw SearchError(SearchErrorCode::cannot_connect,
                      concat("cannot connect to searchd at ", address, ": ", reason));
}

bool start_connector() {
    // The connector would leave SIGPIPE ignored, for the whole program and for those that it
    // starts.
    struct sigaction chosen{};
    ::sigaction(SIGPIPE, nullptr, &chosen);
    const bool has_started = mysql_library_init(0, nullptr, nullptr) == 0;
    ::sigaction(SIGPIPE, &chosen, nullptr);
    return has_started;
}

MYSQL* new_handle() {
    // mysql_init would do this, but not safely when threads race to be first.
    static const bool ready = start_connector();
    MYSQL* const mysql = ready ? mysql_init(nullptr) : nullptr;
    if (mysql == nullptr || mysql_options(mysql, MYSQL_OPT_NONBLOCK, nullptr) != 0) {
        mysql_close(mysql);
        throw std::bad_alloc();
    }
    return mysql;
}

/// Lets go of a socket that a forked child shares with its parent, so that neither a farewell nor
/// a shutdown reaches the parent's connection.
void disown(int socket) {
    if (const int nowhere = ::open("/dev/null", O_RDWR | O_CLOEXEC); nowhere >= 0) {
        ::dup3(nowhere, socket, O_CLOEXEC);
        ::close(nowhere);
    } else {
        ::close(socket);
    }
}

} // namespace

int Connection::call(const auto& work) const {
    if (with_tls_) {
        forget_tls_errors();
    }
    const PipeSignalGuard guard(with_tls_);
    return work();
}

Connection::Connection() : mysql_(new_handle()), owner_(::getpid()) {}

Connection::~Connection() {
    if (is_inherited()) {
        disown(socket());
    }
    // A call that is dropped would leak what it holds. On a dead socket it fails at once.
    while (awaited_ != 0) {
        ::shutdown(socket(), SHUT_RDWR);
        go_on();
    }
    if (!in_step_) {
        ::shutdown(socket(), SHUT_RDWR);
    }
    const PipeSignalGuard guard(with_tls_);
    mysql_free_result(rows_);
    mysql_close(mysql_);
}

Task Connection::open(const Endpoint& endpoint, Suspension& suspension) {
    configure(mysql_, endpoint);
    with_tls_ = endpoint.tls.has_value();
    go_on_ = [](Connection& c) {
        const int awaited = mysql_real_connect_cont(&c.connected_, c.mysql_, c.awaited_);
        c.keep_from_children();
        return awaited;
    };
    if (with_tls_) {
        Handshake handshake(mysql_, [this, &endpoint] {
            return awaited_ = awaited_ == 0 ? start_connecting(endpoint) : go_on();
        });
        co_await suspension.until_ready(handshake.socket(), false, "the TLS handshake");
        if (const std::string refusal = handshake.finish(); !refusal.empty()) {
            fail_to_connect(endpoint, "its TLS certificate is refused: " + refusal);
        }
    } else {
        awaited_ = start_connecting(endpoint);
        co_await finish_call(suspension);
    }
    if (connected_ == nullptr) {
        fail_to_connect(endpoint, mysql_error(mysql_));
    }
    if (endpoint.tls && mysql_get_ssl_cipher(mysql_) == nullptr) {
        fail_to_connect(endpoint, "TLS is required, but the server does not offer it");
    }
    in_step_ = true;
}

Task Connection::exchange(std::string_view sql, const RowHandler& on_row, Reply& reply,
                          bool& warned, Suspension& suspension) {
    in_step_ = false;
    go_on_ = [](Connection& c) { return mysql_real_query_cont(&c.status_, c.mysql_, c.awaited_); };
    awaited_ =
        call([&] { return mysql_real_query_start(&status_, mysql_, sql.data(), sql.size()); });
    for (std::size_t set = 0;; ++set) {
        if (awaited_ != 0) {
            co_await finish_call(suspension);
        }
        if (status_ != 0) {
            fail_exchange(sql);
        }
        rows_ = mysql_use_result(mysql_);
        if (rows_ == nullptr) {
            reply.affected_rows += mysql_affected_rows(mysql_);
        }
        go_on_ = [](Connection& c) { return mysql_fetch_row_cont(&c.row_, c.rows_, c.awaited_); };
        while (rows_ != nullptr) {
            awaited_ = call([&] { return mysql_fetch_row_start(&row_, rows_); });
            if (awaited_ != 0) {
                co_await finish_call(suspension);
            }
            if (row_ == nullptr) {
                mysql_free_result(std::exchange(rows_, nullptr));
            } else if (on_row) {
                suspension.throw_if_interrupted();
                on_row(Row(set, {row_, mysql_num_fields(rows_)}, mysql_fetch_lengths(rows_),
                           mysql_fetch_fields(rows_)));
            }
        }
        // Only this tells a server that has died from the end of the rows.
        if (mysql_errno(mysql_) != 0) {
            fail_exchange(sql);
        }
        ++reply.result_sets;
        warned = warned || mysql_warning_count(mysql_) != 0;
        if (mysql_more_results(mysql_) == 0) {
            break;
        }
        go_on_ = [](Connection& c) {
            return mysql_next_result_cont(&c.status_, c.mysql_, c.awaited_);
        };
        awaited_ = call([&] { return mysql_next_result_start(&status_, mysql_); });
    }
    in_step_ = true;
}

bool Connection::is_usable() const noexcept {
    pollfd watched{socket(), POLLIN, 0};
    return !is_inherited() && ::poll(&watched, 1, 0) <= 0;
}

bool Connection::is_inherited() const noexcept {
    return owner_ != ::getpid();
}

int Connection::start_connecting(const Endpoint& endpoint) {
    const bool local = !endpoint.socket.empty();
    const int awaited = mysql_real_connect_start(
        &connected_, mysql_, local ? "localhost" : endpoint.host.c_str(), endpoint.user.c_str(),
        endpoint.password.c_str(), nullptr, endpoint.port,
        local ? endpoint.socket.c_str() : nullptr, CLIENT_MULTI_STATEMENTS);
    keep_from_children();
    return awaited;
}

// After each step, since the connector opens a socket for each address that it tries.
void Connection::keep_from_children() const noexcept {
    ::fcntl(socket(), F_SETFD, FD_CLOEXEC);
}

int Connection::go_on() {
    // The session keeps the time, so the connector is never told that its own has run out.
    awaited_ &= ~MYSQL_WAIT_TIMEOUT;
    return awaited_ = call([&] { return go_on_(*this); });
}

Task Connection::finish_call(Suspension& suspension) {
    while (awaited_ != 0) {
        co_await suspension.until_ready(socket(), (awaited_ & MYSQL_WAIT_WRITE) != 0, "the server");
        go_on();
    }
}

void Connection::fail_exchange(std::string_view sql) {
    const unsigned number = mysql_errno(mysql_);
    const bool is_clients = (number >= CR_MIN_ERROR && number <= CR_MAX_ERROR) ||
                            (number >= CER_MIN_ERROR && number <= CER_MAX_ERROR);
    if (is_clients) {
        throw SearchError(SearchErrorCode::connection_lost,
                          concat("the connection to searchd was lost: ", mysql_error(mysql_)));
    }
    in_step_ = true;
    throw SearchError(SearchErrorCode::server, without_values(mysql_error(mysql_), sql));
}

int Connection::socket() const noexcept {
    return mysql_get_socket(mysql_);
}

} // namespace jsonplug::search::detail
