#include <jsonplug/search/local_server.hpp>

#include "characters.hpp"
#include "sql_text.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace jsonplug::search {

namespace {

namespace fs = std::filesystem;
using detail::concat;

constexpr const char* sql_socket = "sql.sock";
constexpr const char* agent_socket = "agent.sock";
constexpr const char* config_file = "sphinx.conf";
constexpr const char* output_file = "output";

[[noreturn]] void fail_system(const char* what) {
    throw std::system_error(errno, std::generic_category(), what);
}

std::string program() {
    const char* const chosen = std::getenv("JSONPLUG_SEARCHD");
    return chosen != nullptr && *chosen != '\0' ? chosen : "searchd";
}

fs::path make_folder() {
    std::string name = (fs::temp_directory_path() / "searchd-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) {
        fail_system("cannot make a folder for searchd");
    }
    return name;
}

std::uint16_t free_loopback_port() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int probe = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const bool bound =
        ::bind(probe, generic, size) == 0 && ::getsockname(probe, generic, &size) == 0;
    ::close(probe);
    if (!bound) {
        fail_system("cannot find a free port on loopback");
    }
    return ntohs(address.sin_port);
}

std::string config(std::string_view indexes, const std::string& folder, std::uint16_t port,
                   bool for_manticore) {
    // The port comes first: a server that answers on its socket has then bound the port too.
    std::string text =
        concat(indexes, "\nsearchd {\n",
               port == 0 ? "" : concat("listen = 127.0.0.1:", std::to_string(port), ":mysql41\n"),
               "listen = $DIR/", agent_socket, "\nlisten = $DIR/", sql_socket, ":mysql41\n",
               "listen_backlog = 256\npid_file = $DIR/pid\nlog = $DIR/log\n",
               "binlog_path = $DIR\nbinlog_flush = 2\n",
               for_manticore ? "buddy_path =\ntelemetry = 0\n" : "", "}\n");
    constexpr std::string_view mark = "$DIR";
    for (auto at = text.find(mark); at != std::string::npos;
         at = text.find(mark, at + folder.size())) {
        text.replace(at, mark.size(), folder);
    }
    return text;
}

/// Whether the server has finished loading and sends its greeting.
bool greets(const fs::path& socket) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    socket.native().copy(address.sun_path, sizeof address.sun_path - 1);
    const int probe = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const timeval patience{1, 0};
    ::setsockopt(probe, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    char first = 0;
    const bool greeted =
        ::connect(probe, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 &&
        ::recv(probe, &first, 1, 0) == 1;
    ::close(probe);
    return greeted;
}

int spawn(const fs::path& folder, std::vector<std::string> words) {
    words.insert(words.begin(), program());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    const fs::path output = folder / output_file;
    const pid_t parent = ::getpid();
    const pid_t child = ::fork();
    if (child < 0) {
        fail_system("cannot start searchd");
    }
    if (child == 0) {
        // Not posix_spawn, which cannot tie the child's life to ours.
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        const int file = ::open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
        if (::getppid() == parent && ::dup2(file, STDOUT_FILENO) >= 0 &&
            ::dup2(file, STDERR_FILENO) >= 0) {
            ::execvp(arguments[0], arguments.data());
        }
        ::_exit(127);
    }
    return child;
}

void reap(int process) {
    while (::waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::string output_of(const fs::path& folder) {
    std::ostringstream output;
    output << std::ifstream(folder / output_file).rdbuf();
    return output.str();
}

/// Sphinx does not start with a setting that only Manticore knows.
bool is_manticore(const fs::path& folder) {
    reap(spawn(folder, {"--version"}));
    return output_of(folder).starts_with("Manticore");
}

} // namespace

LocalServer::LocalServer(std::string_view indexes, bool also_on_loopback)
    : port_(also_on_loopback ? free_loopback_port() : 0), owner_(::getpid()) {
    folder_ = make_folder();
    try {
        if ((folder_ / agent_socket).native().size() >= sizeof sockaddr_un::sun_path) {
            detail::fail_usage("the path of the temporary folder is too long for a Unix socket");
        }
        std::ofstream(folder_ / config_file)
            << config(indexes, folder_, port_, is_manticore(folder_));
        start();
    } catch (...) {
        discard();
        throw;
    }
}

LocalServer::~LocalServer() {
    if (owner_ == ::getpid()) {
        discard();
    }
}

std::string LocalServer::real_time_index(std::string_view name,
                                         std::initializer_list<std::string_view> settings) {
    std::string section = concat("index ", name, " {\ntype = rt\npath = $DIR/index_", name, "\n");
    for (const std::string_view setting : settings) {
        detail::append(section, setting, "\n");
    }
    // The server refuses an index whose lists of characters overlap.
    const auto is_set = [&](const char* key) { return section.find(key) != std::string::npos; };
    if (!is_set("charset_table") && !is_set("ngram_chars") && !is_set("ignore_chars")) {
        detail::append(section, "charset_table = ", detail::table_of_all_letters(), "\n");
    }
    return section + "}\n";
}

Endpoint LocalServer::endpoint() const {
    return {.socket = folder_ / sql_socket};
}

Endpoint LocalServer::loopback_endpoint() const {
    if (port_ == 0) {
        detail::fail_usage("this server listens on a Unix socket only");
    }
    return {.host = "127.0.0.1", .port = port_};
}

std::string LocalServer::agent(std::string_view index) const {
    return concat((folder_ / agent_socket).native(), ":", index);
}

void LocalServer::start() {
    if (process_ == 0) {
        process_ = spawn(folder_, {"--nodetach", "--config", folder_ / config_file});
        wait_until_ready();
    }
}

void LocalServer::stop() noexcept {
    if (process_ != 0) {
        ::kill(process_, SIGKILL);
        reap(std::exchange(process_, 0));
    }
}

void LocalServer::pause() const noexcept {
    if (process_ != 0) {
        ::kill(process_, SIGSTOP);
        siginfo_t stopped{};
        ::waitid(P_PID, static_cast<id_t>(process_), &stopped, WSTOPPED | WEXITED | WNOWAIT);
    }
}

void LocalServer::resume() const noexcept {
    if (process_ != 0) {
        ::kill(process_, SIGCONT);
    }
}

void LocalServer::wait_until_ready() {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (process_ != 0 && std::chrono::steady_clock::now() < deadline) {
        if (greets(folder_ / sql_socket)) {
            return;
        }
        if (::waitpid(process_, nullptr, WNOHANG) != 0) {
            process_ = 0;
        }
        std::this_thread::sleep_for(5ms);
    }
    stop();
    const std::string output = output_of(folder_);
    throw SearchError(SearchErrorCode::cannot_connect,
                      concat(program(), " did not start: ",
                             output.empty()
                                 ? "install sphinxsearch, or name the program in JSONPLUG_SEARCHD"
                                 : output));
}

void LocalServer::discard() noexcept {
    stop();
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

} // namespace jsonplug::search
