#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <locale>
#include <string>
#include <string_view>

// All that the kit asks of the operating system.
namespace jsonplug::conformance {

/// A forked process that answers requests, so that its crash or hang is only an answer. Where
/// there is no fork it is a thread, which is lost with its first crash or hang.
class Child {
public:
    struct Answer {
        enum class Kind : std::uint8_t { given, died, hit_guard, timed_out };
        Kind kind;
        /// The answer, or how the process died.
        std::string text;
    };

    /// `serve` runs only in the child.
    explicit Child(std::function<std::string(std::string_view)> serve);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { stop(); }

    /// Starts a new process if none is running.
    Answer ask(std::string_view request, std::chrono::milliseconds timeout);
    /// Ends the process, and returns its wait status.
    int stop() noexcept;
    /// Whether nothing more may be asked.
    bool is_lost() const noexcept { return is_lost_; }

private:
    void start();

    std::function<std::string(std::string_view)> serve_;
    int process_ = -1;
    int socket_ = -1;
    bool is_lost_ = false;
};

/// Read-only room for input between pages that cannot be touched. A child that touches them, or
/// writes to the input, ends with `hit_guard`.
class GuardedInput {
public:
    enum class Side : std::uint8_t { end, start };

    // Multiples of every page size in use.
    static constexpr std::size_t guard_size = std::size_t{1} << 16U;
    static constexpr std::size_t room = std::size_t{1} << 21U;
    static constexpr std::size_t guarded_size = room + 2 * guard_size;

    GuardedInput();
    GuardedInput(const GuardedInput&) = delete;
    GuardedInput& operator=(const GuardedInput&) = delete;
    ~GuardedInput();

    /// A copy that lies against one of the guards, until the next call.
    std::string_view place(std::string_view text, Side side = Side::end);

private:
    void write(std::size_t offset, std::string_view text);

    char* writable_ = nullptr;
    char* guarded_ = nullptr;
};

/// While it lives, C++ streams write 1.234,5. So does C, if such a locale is installed.
class CommaLocale {
public:
    CommaLocale();
    CommaLocale(const CommaLocale&) = delete;
    CommaLocale& operator=(const CommaLocale&) = delete;
    ~CommaLocale();

private:
    std::locale previous_;
};

/// The C library's correctly rounded conversion, which shares no code with core's.
double exact_double(std::string_view number);

} // namespace jsonplug::conformance
