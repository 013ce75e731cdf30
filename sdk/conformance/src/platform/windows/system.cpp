#include "platform.hpp"

#include <windows.h>

#include <algorithm>
#include <atomic>
#include <clocale>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <sstream>
#include <system_error>
#include <thread>

// Windows cannot fork, so a thread stands in for the child process.
namespace jsonplug::conformance {
namespace {

using Kind = Child::Answer::Kind;

/// Where the first of an answer and a crash is left.
class Mailbox {
public:
    void put(Child::Answer answer) {
        const std::lock_guard lock(mutex_);
        if (!answer_) {
            answer_ = std::move(answer);
        }
        filled_.notify_one();
    }

    Child::Answer take(std::chrono::milliseconds timeout) {
        std::unique_lock lock(mutex_);
        filled_.wait_for(lock, timeout, [this] { return answer_.has_value(); });
        return answer_.value_or(Child::Answer{Kind::timed_out, {}});
    }

private:
    std::mutex mutex_;
    std::condition_variable filled_;
    std::optional<Child::Answer> answer_;
};

// For the handlers, which belong to the whole process.
std::mutex one_request_at_a_time;
std::atomic<Mailbox*> open_mailbox = nullptr;
thread_local const char* watched_input = nullptr;

/// A thread that has crashed can neither go on nor be unwound.
[[noreturn]] void report_and_stand_still(Child::Answer answer) {
    open_mailbox.load()->put(std::move(answer));
    for (;;) {
        ::Sleep(INFINITE);
    }
}

LONG WINAPI on_crash(EXCEPTION_POINTERS* crash) {
    const EXCEPTION_RECORD& record = *crash->ExceptionRecord;
    const auto start = reinterpret_cast<std::uintptr_t>(watched_input);
    if (record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION && start != 0 &&
        record.ExceptionInformation[1] - start < GuardedInput::guarded_size) {
        report_and_stand_still({Kind::hit_guard, {}});
    }
    std::ostringstream cause;
    cause << "exception 0x" << std::hex << record.ExceptionCode;
    report_and_stand_still({Kind::died, cause.str()});
}

void on_abort(int /*signal*/) {
    report_and_stand_still({Kind::died, "Aborted"});
}

template <class Pointer> Pointer checked(Pointer result, const char* call) {
    if (result == nullptr) {
        throw std::system_error(static_cast<int>(::GetLastError()), std::system_category(), call);
    }
    return result;
}

void set_protection(char* room, DWORD protection) {
    checked(::VirtualAlloc(room, GuardedInput::room, MEM_COMMIT, protection), "VirtualAlloc");
}

} // namespace

Child::Child(std::function<std::string(std::string_view)> serve) : serve_(std::move(serve)) {}

int Child::stop() noexcept {
    return 0;
}

Child::Answer Child::ask(std::string_view request, std::chrono::milliseconds timeout) {
    const std::lock_guard lock(one_request_at_a_time);
    // The thread owns all that it uses, since it may outlast this object.
    const auto mailbox = std::make_shared<Mailbox>();
    open_mailbox = mailbox.get();
    const auto usual_on_crash = ::SetUnhandledExceptionFilter(on_crash);
    const auto usual_on_abort = std::signal(SIGABRT, on_abort);
    std::thread worker([mailbox, serve = serve_, request = std::string(request)] {
        mailbox->put({Kind::given, serve(request)});
    });

    Answer answer = mailbox->take(timeout);
    is_lost_ = answer.kind != Kind::given;
    is_lost_ ? worker.detach() : worker.join();
    std::signal(SIGABRT, usual_on_abort);
    ::SetUnhandledExceptionFilter(usual_on_crash);
    return answer;
}

GuardedInput::GuardedInput()
    : guarded_(static_cast<char*>(checked(
          ::VirtualAlloc(nullptr, guarded_size, MEM_RESERVE, PAGE_NOACCESS), "VirtualAlloc"))) {
    writable_ = guarded_ + guard_size;
}

GuardedInput::~GuardedInput() {
    watched_input = nullptr;
    ::VirtualFree(guarded_, 0, MEM_RELEASE);
}

void GuardedInput::write(std::size_t offset, std::string_view text) {
    set_protection(writable_, PAGE_READWRITE);
    std::copy(text.begin(), text.end(), writable_ + offset);
    set_protection(writable_, PAGE_READONLY);
    watched_input = guarded_;
}

// The strtod() that takes a locale is not correctly rounded here, and the plain one is.
double exact_double(std::string_view number) {
    std::string text(number);
    std::ranges::replace(text, '.', *std::localeconv()->decimal_point);
    return std::strtod(text.c_str(), nullptr);
}

} // namespace jsonplug::conformance
