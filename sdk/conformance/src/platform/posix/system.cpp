#include "platform.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <system_error>

namespace jsonplug::conformance {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int hit_guard_status = 113;

// The input that this thread placed last, for the signal handler.
thread_local const char* watched_input = nullptr;

[[noreturn]] void throw_system_error(const char* call) {
    throw std::system_error(errno, std::generic_category(), call);
}

void on_memory_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    const auto start = reinterpret_cast<std::uintptr_t>(watched_input);
    if (start != 0 && address - start < GuardedInput::guarded_size) {
        ::_exit(hit_guard_status);
    }
    // The handler has been reset, so the fault comes again and ends the process.
}

void prepare_child() {
    // A test framework's handlers would report the plugin's crash as that of the test.
    for (const int signal : {SIGABRT, SIGFPE, SIGILL, SIGINT, SIGTERM}) {
        std::signal(signal, SIG_DFL);
    }
    struct sigaction action{};
    action.sa_sigaction = on_memory_fault;
    action.sa_flags = static_cast<int>(SA_SIGINFO | SA_RESETHAND);
    ::sigaction(SIGSEGV, &action, nullptr);
    ::sigaction(SIGBUS, &action, nullptr);
    const rlimit no_core_files{0, 0};
    ::setrlimit(RLIMIT_CORE, &no_core_files);
    // What the plugin prints must not mix with the report.
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool send_message(int socket, std::string_view text) {
    const std::size_t size = text.size();
    std::string message(reinterpret_cast<const char*>(&size), sizeof size);
    message += text;
    for (std::string_view rest = message; !rest.empty();) {
        const ssize_t sent = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
    return true;
}

bool receive(int socket, void* place, std::size_t size, Clock::time_point deadline) {
    for (std::size_t done = 0; done < size;) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        pollfd wanted{socket, POLLIN, 0};
        const int wait = static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, 60'000));
        if (::poll(&wanted, 1, wait) <= 0) {
            if (Clock::now() >= deadline) {
                return false;
            }
            continue;
        }
        const ssize_t got = ::read(socket, static_cast<char*>(place) + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return false;
        }
        done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
    }
    return true;
}

std::optional<std::string> receive_message(int socket, Clock::time_point deadline) {
    std::size_t size = 0;
    if (!receive(socket, &size, sizeof size, deadline)) {
        return std::nullopt;
    }
    std::string text(size, '\0');
    if (!receive(socket, text.data(), size, deadline)) {
        return std::nullopt;
    }
    return text;
}

} // namespace

Child::Child(std::function<std::string(std::string_view)> serve) : serve_(std::move(serve)) {}

void Child::start() {
    std::array<int, 2> sockets{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) != 0) {
        throw_system_error("socketpair");
    }
    for (const int socket : sockets) {
        ::fcntl(socket, F_SETFD, FD_CLOEXEC);
    }
    // Buffered output would be written twice if the plugin called exit().
    std::fflush(nullptr);
    process_ = ::fork();
    if (process_ == 0) {
        ::close(sockets[0]);
        prepare_child();
        // Nothing may unwind into the parent's code.
        [&]() noexcept {
            while (const auto request = receive_message(sockets[1], Clock::time_point::max())) {
                send_message(sockets[1], serve_(*request));
            }
        }();
        ::_exit(0);
    }
    ::close(sockets[1]);
    if (process_ < 0) {
        ::close(sockets[0]);
        throw_system_error("fork");
    }
    socket_ = sockets[0];
}

int Child::stop() noexcept {
    int status = 0;
    if (process_ > 0) {
        ::kill(process_, SIGKILL);
        while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) {
        }
        ::close(socket_);
        process_ = -1;
    }
    return status;
}

Child::Answer Child::ask(std::string_view request, std::chrono::milliseconds timeout) {
    if (process_ < 0) {
        start();
    }
    const Clock::time_point deadline = Clock::now() + timeout;
    if (send_message(socket_, request)) {
        if (auto answer = receive_message(socket_, deadline)) {
            return {Answer::Kind::given, std::move(*answer)};
        }
    }
    const int status = stop();
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL && Clock::now() >= deadline) {
        return {Answer::Kind::timed_out, {}};
    }
    if (WIFSIGNALED(status)) {
        return {Answer::Kind::died, ::strsignal(WTERMSIG(status))};
    }
    if (WEXITSTATUS(status) == hit_guard_status) {
        return {Answer::Kind::hit_guard, {}};
    }
    return {Answer::Kind::died, "exit status " + std::to_string(WEXITSTATUS(status))};
}

// The same memory is mapped twice, so that placing an input needs no change of protection.
GuardedInput::GuardedInput() {
    std::FILE* const temporary = std::tmpfile();
    const int file = temporary != nullptr ? ::fileno(temporary) : -1;
    if (file < 0 || ::ftruncate(file, room) != 0) {
        throw_system_error("tmpfile");
    }
    const auto map = [](void* at, std::size_t size, int protection, int flags, int descriptor) {
        void* memory = ::mmap(at, size, protection, flags, descriptor, 0);
        if (memory == MAP_FAILED) {
            throw_system_error("mmap");
        }
        return static_cast<char*>(memory);
    };
    writable_ = map(nullptr, room, PROT_READ | PROT_WRITE, MAP_SHARED, file);
    guarded_ = map(nullptr, guarded_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    map(guarded_ + guard_size, room, PROT_READ, MAP_SHARED | MAP_FIXED, file);
    std::fclose(temporary);
}

GuardedInput::~GuardedInput() {
    watched_input = nullptr;
    ::munmap(writable_, room);
    ::munmap(guarded_, guarded_size);
}

void GuardedInput::write(std::size_t offset, std::string_view text) {
    std::copy(text.begin(), text.end(), writable_ + offset);
    watched_input = guarded_;
}

double exact_double(std::string_view number) {
    static const locale_t plain = ::newlocale(LC_ALL_MASK, "C", nullptr);
    return ::strtod_l(std::string(number).c_str(), nullptr, plain);
}

} // namespace jsonplug::conformance
