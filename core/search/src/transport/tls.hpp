#pragma once

#include "transport/bell.hpp"

#include <jsonplug/search/endpoint.hpp>

#include <functional>
#include <string>
#include <thread>

struct st_mysql;

namespace jsonplug::search::detail {

/// Makes the connector insist on TLS with these files, or keep to plaintext without them.
void set_tls_options(st_mysql* mysql, const std::optional<Tls>& tls);

/// Must come before each call of the connector on a connection with TLS. With an old error in the
/// thread's queue, OpenSSL takes a read that has to wait for one that failed.
void forget_tls_errors() noexcept;

/// Connects with TLS on a thread of its own, because the connector's handshake blocks even in its
/// non-blocking calls.
class Handshake {
public:
    /// `step` starts the connector's call or goes on with it, and returns what that waits for.
    Handshake(st_mysql* mysql, std::function<int()> step);
    Handshake(const Handshake&) = delete;
    Handshake& operator=(const Handshake&) = delete;
    /// Breaks off a handshake that is not over.
    ~Handshake();

    /// Becomes readable when the handshake is over. Shutting it down breaks the handshake off.
    int socket() const noexcept { return bell_.socket(); }
    /// Once it is over: why the certificate was refused, or nothing.
    std::string finish();

    // For the connector's hooks, which run on the handshake's thread.
    st_mysql* mysql() const noexcept { return mysql_; }
    bool wait_for(int server, bool to_read) const noexcept;
    /// Returns whether the certificate passes, which it does if `fault` is null.
    bool judge(const char* fault) noexcept;

private:
    void run(const std::function<int()>& step) noexcept;

    st_mysql* mysql_;
    const char* refusal_ = "";
    Bell bell_;
    std::thread thread_;
};

} // namespace jsonplug::search::detail
