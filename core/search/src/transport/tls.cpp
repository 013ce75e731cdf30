#include "transport/tls.hpp"

#include <fcntl.h>
#include <mysql.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>

#include <array>
#include <csignal>
#include <string_view>

namespace jsonplug::search::detail {

namespace {

/// MARIADB_OPT_TLS_VERIFICATION_CALLBACK, by number: a program that was built with 3.3 also runs
/// with 3.4. An older connector turns the option down, and verifies every certificate itself.
constexpr int verification_callback = MARIADB_OPT_IO_WAIT + 7;
#ifdef MARIADB_TLS_VERIFY_TRUST
static_assert(verification_callback == MARIADB_OPT_TLS_VERIFICATION_CALLBACK);
#endif

/// How the connector's MARIADB_TLS begins. Its ma_tls.h needs a header that 3.4 does not install.
struct ConnectorTls {
    void* data;
    void* transport;
    void* library_session;
};

/// The connector's hooks take no pointer of ours.
thread_local Handshake* running = nullptr;

void set_file(MYSQL* mysql, mysql_option option, const std::filesystem::path& file) {
    if (!file.empty()) {
        mysql_options(mysql, option, file.c_str());
    }
}

bool uses_openssl(MYSQL* mysql) {
    const char* library = "";
    mariadb_get_infov(mysql, MARIADB_TLS_LIBRARY, &library);
    return std::string_view(library).starts_with("OpenSSL");
}

/// Null for a good certificate.
const char* fault_of_certificate(MYSQL* mysql, const ConnectorTls& tls) {
    if (!uses_openssl(mysql)) {
        return "Connector/C 3.4 must be built with OpenSSL to verify it";
    }
    const auto* const ssl = static_cast<const SSL*>(tls.library_session);
    X509* const certificate = SSL_get0_peer_certificate(ssl);
    if (certificate == nullptr) {
        return "there is none";
    }
    if (const long result = SSL_get_verify_result(ssl); result != X509_V_OK) {
        return X509_verify_cert_error_string(result);
    }
    const bool names_host = X509_check_host(certificate, mysql->host, 0, 0, nullptr) == 1 ||
                            X509_check_ip_asc(certificate, mysql->host, 0) == 1;
    return names_host ? nullptr : "it is for another host";
}

/// Stands in for the check of Connector/C 3.4, which passes any host name on loopback, and a
/// self-signed certificate too.
int verify_certificate(const ConnectorTls* tls, unsigned /*checks*/) {
    return running != nullptr && running->judge(fault_of_certificate(running->mysql(), *tls)) ? 0
                                                                                              : 1;
}

int wait_in_handshake(my_socket server, my_bool to_read, int /*milliseconds*/) {
    return running != nullptr && running->wait_for(server, to_read != 0) ? 1 : 0;
}

} // namespace

void set_tls_options(MYSQL* mysql, const std::optional<Tls>& tls) {
    // Both are always set: their defaults differ between versions, and ENFORCE alone would fall
    // back to plaintext.
    const auto with_tls = static_cast<my_bool>(tls.has_value());
    mysql_options(mysql, MYSQL_OPT_SSL_ENFORCE, &with_tls);
    mysql_options(mysql, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &with_tls);
    if (tls) {
        set_file(mysql, MYSQL_OPT_SSL_CA, tls->ca_file);
        set_file(mysql, MYSQL_OPT_SSL_CERT, tls->certificate_file);
        set_file(mysql, MYSQL_OPT_SSL_KEY, tls->key_file);
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): 3.3 has no name for it
        mysql_optionsv(mysql, static_cast<mysql_option>(verification_callback), verify_certificate);
    }
}

void forget_tls_errors() noexcept {
    ERR_clear_error();
}

Handshake::Handshake(MYSQL* mysql, std::function<int()> step)
    : mysql_(mysql), thread_([this, step = std::move(step)] { run(step); }) {}

Handshake::~Handshake() {
    if (thread_.joinable()) {
        bell_.ring();
        thread_.join();
    }
}

std::string Handshake::finish() {
    thread_.join();
    return refusal_;
}

bool Handshake::wait_for(int server, bool to_read) const noexcept {
    ::fcntl(server, F_SETFD, FD_CLOEXEC);
    // The connector keeps its socket blocking, and comes here only when a read times out.
    const timeval moment{0, 1};
    ::setsockopt(server, SOL_SOCKET, SO_RCVTIMEO, &moment, sizeof moment);
    std::array watched{pollfd{server, static_cast<short>(to_read ? POLLIN : POLLOUT), 0},
                       pollfd{bell_.socket(), POLLIN, 0}};
    while (::poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
    }
    return watched[0].revents != 0 && watched[1].revents == 0;
}

bool Handshake::judge(const char* fault) noexcept {
    if (fault != nullptr) {
        refusal_ = fault;
        // The connector may overrule a refusal, and go on to send the password.
        ::shutdown(mysql_get_socket(mysql_), SHUT_RDWR);
    }
    return fault == nullptr;
}

void Handshake::run(const std::function<int()>& step) noexcept {
    // The program's signals are for its own threads, and a SIGPIPE ends with this one.
    sigset_t all;
    sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, nullptr);
    running = this;
    mysql_optionsv(mysql_, MARIADB_OPT_IO_WAIT, wait_in_handshake);
    int awaited = step();
    while (awaited != 0 && wait_for(mysql_get_socket(mysql_), (awaited & MYSQL_WAIT_WRITE) == 0)) {
        awaited = step();
    }
    mysql_optionsv(mysql_, MARIADB_OPT_IO_WAIT, nullptr);
    // Or every later read through TLS would block as well.
    ::fcntl(mysql_get_socket(mysql_), F_SETFL, O_NONBLOCK);
    running = nullptr;
    bell_.ring();
}

} // namespace jsonplug::search::detail
