#include "support/catch.hpp"
#include "support/files.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/search/async.hpp>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <thread>

namespace jsonplug::search {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using jsonplug::test::contains;
using jsonplug::test::shell_word;
using namespace std::chrono_literals;

/// On loopback, at a port that the system chooses.
tcp::acceptor listener(asio::io_context& io) {
    return {io, {asio::ip::address_v4::loopback(), 0}};
}

Store store_at(std::string host, std::uint16_t port, Tls tls) {
    return Store({.endpoint = {.host = std::move(host),
                               .port = port,
                               .user = "reader",
                               .password = "example",
                               .tls = std::move(tls)},
                  .serializer = load(Config{})});
}

SearchErrorCode code_of(const std::function<void()>& call) {
    try {
        call();
    } catch (const SearchError& error) {
        return error.code;
    }
    return {};
}

/// MariaDB with a new certificate. Sphinx has no TLS, and Manticore's handshake is this one.
class TlsServer {
public:
    TlsServer(const std::string& names, bool self_signed) {
        const std::string make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 "
                                 "-nodes -days 2 ";
        const auto made = jsonplug::test::run_command(
            enter() + make + "-subj /CN=authority -keyout ca.key -out ca.pem && " + make +
            "-subj /CN=server -keyout server.key -out server.pem -addext subjectAltName=" + names +
            (self_signed ? "" : " -CA ca.pem -CAkey ca.key"));
        INFO(made.err);
        REQUIRE(made.status == 0);
        asio::io_context io;
        port_ = listener(io).local_endpoint().port();
        start();
    }

    TlsServer(const TlsServer&) = delete;
    TlsServer& operator=(const TlsServer&) = delete;

    ~TlsServer() {
        ::kill(process_, SIGKILL);
        ::waitpid(process_, nullptr, 0);
    }

    /// An empty `trusted` leaves it to the system's authorities.
    Store store(const std::string& host, const std::string& trusted) const {
        return store_at(host, port_,
                        {trusted.empty() ? std::filesystem::path() : folder_.path() / trusted});
    }

    /// Whether the server reports a cipher, or else the client's error.
    std::string connect(const std::string& host, const std::string& trusted) const {
        std::string cipher;
        try {
            Session(store(host, trusted))
                .execute(Statement("SHOW STATUS LIKE 'Ssl_cipher'"),
                         [&](const Row& row) { cipher = row.text(1); });
        } catch (const SearchError& error) {
            CHECK(error.code == SearchErrorCode::cannot_connect);
            return error.what();
        }
        return cipher.empty() ? "plaintext" : "encrypted";
    }

private:
    std::string enter() const { return "cd " + shell_word(folder_.path()) + " && "; }

    void start() {
        const std::string command =
            enter() + "PATH=$PATH:/usr/sbin && exec mariadbd --no-defaults --user=$(id -un) " +
            "--datadir=\"$PWD\" --socket=\"$PWD/socket\" --skip-grant-tables --skip-innodb " +
            "--default-storage-engine=MyISAM --skip-name-resolve --ssl-cert=server.pem " +
            "--ssl-key=server.key --bind-address=127.0.0.1 --port=" + std::to_string(port_) +
            " > log 2>&1";
        const std::filesystem::path log = folder_.write("log", "");
        process_ = ::fork();
        if (process_ == 0) {
            ::prctl(PR_SET_PDEATHSIG, SIGKILL);
            ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
            ::_exit(127);
        }
        REQUIRE(process_ > 0);
        while (jsonplug::test::file_content(log).find("ready for conn") == std::string::npos) {
            if (::waitpid(process_, nullptr, WNOHANG) != 0) {
                FAIL("install mariadb-server-core: " << jsonplug::test::file_content(log));
            }
            std::this_thread::sleep_for(10ms);
        }
    }

    jsonplug::test::TemporaryFolder folder_;
    std::uint16_t port_ = 0;
    pid_t process_ = 0;
};

const auto is_refused = contains("ertificate");

TEST_CASE("a good certificate is accepted, but only from a trusted authority") {
    const TlsServer server("IP:127.0.0.1,DNS:localhost", false);
    const std::string host = GENERATE("127.0.0.1", "localhost");
    CHECK(server.connect(host, "ca.pem") == "encrypted");
    CHECK_THAT(server.connect(host, ""), is_refused);
}

TEST_CASE("a self-signed certificate is refused, unless it is the one that is trusted") {
    const TlsServer server("IP:127.0.0.1,DNS:localhost", true);
    const std::string host = GENERATE("127.0.0.1", "localhost");
    CHECK_THAT(server.connect(host, ""), is_refused);
    CHECK_THAT(server.connect(host, "ca.pem"), is_refused);
    CHECK(server.connect(host, "server.pem") == "encrypted");
}

TEST_CASE("a certificate for another host is refused") {
    const TlsServer server("DNS:elsewhere.invalid", false);
    CHECK_THAT(server.connect("127.0.0.1", "ca.pem"), is_refused);
    CHECK_THAT(server.connect("localhost", "ca.pem"), is_refused);
}

TEST_CASE("a call through TLS ends at the time-out, and the session goes on") {
    const TlsServer server("IP:127.0.0.1", false);
    Session session(server.store("127.0.0.1", "ca.pem"));
    session.execute(Statement("SELECT 1"));
    session.set_timeout(50ms);
    CHECK(code_of([&] { session.execute(Statement("SELECT SLEEP(20)")); }) ==
          SearchErrorCode::timed_out);
    session.set_timeout(30s);
    const std::string large(300'000, 'x');
    std::string echo;
    session.execute(Statement("SELECT ?", large), [&](const Row& row) { echo = row.text(0); });
    CHECK(echo == large);
}

TEST_CASE("a server that hangs up during a write through TLS raises no SIGPIPE") {
    const auto before = std::signal(SIGPIPE, SIG_DFL);
    const TlsServer server("IP:127.0.0.1", false);
    Session(server.store("127.0.0.1", "ca.pem"))
        .execute(Statement("SET GLOBAL max_allowed_packet=16384"));
    Session session(server.store("127.0.0.1", "ca.pem"));
    CHECK_THROWS_AS(session.execute(Statement("SELECT ?", std::string(8'000'000, 'x'))),
                    SearchError);
    CHECK(std::signal(SIGPIPE, before) == SIG_DFL);
}

/// Offers TLS in its greeting, and then says no more. No real server can be stopped just there.
struct StalledServer {
    asio::io_context io;
    tcp::acceptor acceptor = listener(io);
    tcp::socket client{io};
    Store store = store_at("127.0.0.1", acceptor.local_endpoint().port(), {});
    /// Ready once the client is inside the TLS handshake.
    std::future<void> stalled = std::async(std::launch::async, [this] {
        using namespace std::string_literals;
        const std::string greeting = "\x0a"
                                     "5.5.0\0"
                                     "\1\0\0\0"
                                     "scramble\0"
                                     "\x01\x8a"
                                     "\x21\2\0\0\0\x15"s +
                                     std::string(10, '\0') + "and the rest\0"s;
        const std::string header{static_cast<char>(greeting.size()), 0, 0, 0};
        acceptor.accept(client);
        asio::write(client, asio::buffer(header + greeting));
        client.wait(tcp::socket::wait_read);
    });
};

TEST_CASE_METHOD(StalledServer, "a stalled handshake ends at the time-out") {
    Session session(store);
    session.set_timeout(500ms);
    CHECK(code_of([&] { session.meta(); }) == SearchErrorCode::timed_out);
    stalled.get();
}

TEST_CASE_METHOD(StalledServer, "a stalled handshake blocks no executor, and can be cancelled") {
    asio::io_context events;
    AsyncSession session(store, events.get_executor());
    std::exception_ptr failure;
    session.async_begin([&](const std::exception_ptr& thrown) { failure = thrown; });
    events.poll();
    stalled.get();
    events.poll();
    CHECK_FALSE(failure);
    session.cancel();
    events.run();
    REQUIRE(failure);
    CHECK(code_of([&] { std::rethrow_exception(failure); }) == SearchErrorCode::cancelled);
}

} // namespace
} // namespace jsonplug::search
