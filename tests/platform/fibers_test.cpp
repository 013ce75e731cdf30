// A call owns its state, so it may be suspended, moved to another thread, or cancelled.
#include "support/catch.hpp"

#include <jsonplug/jsonplug.hpp>

#include <pthread.h>
#include <ucontext.h>

#include <functional>
#include <istream>
#include <thread>

namespace jsonplug::test {
namespace {

class Fiber {
public:
    explicit Fiber(std::function<void()> work) : work_(std::move(work)) {
        getcontext(&own_);
        own_.uc_stack.ss_sp = stack_.data();
        own_.uc_stack.ss_size = stack_.size();
        own_.uc_link = &caller_;
        makecontext(
            &own_,
            [] {
                running->work_();
                running->has_ended_ = true;
            },
            0);
    }

    /// Runs it up to its next `wait`. False once it has ended.
    bool resume() {
        if (!has_ended_) {
            running = this;
            swapcontext(&caller_, &own_);
        }
        return !has_ended_;
    }

    static void wait() { swapcontext(&running->own_, &running->caller_); }

private:
    static inline Fiber* running = nullptr;

    std::function<void()> work_;
    std::vector<char> stack_ = std::vector<char>(std::size_t{1} << 20U);
    ucontext_t own_{};
    ucontext_t caller_{};
    bool has_ended_ = false;
};

struct Guest {
    std::string name;
};

} // namespace
} // namespace jsonplug::test

template <> struct jsonplug::Converter<jsonplug::test::Guest> {
    static std::string to_json(const test::Guest& guest) { return guest.name; }
    static test::Guest from_json(const std::string& name) {
        test::Fiber::wait();
        return name.starts_with("lost") ? throw std::runtime_error(name) : test::Guest{name};
    }
};

namespace jsonplug::test {

TEST_CASE("each fiber gets the exception of its own converter") {
    const auto json = load(Config{.backend = GENERATE("builtin", "native", "rapidjson")});
    std::vector<std::string> caught(2);
    const auto reader = [&](std::size_t which) {
        return [&, which] {
            try {
                json->deserialize<Guest>("\"lost " + std::to_string(which) + '"');
            } catch (const std::runtime_error& error) {
                caught[which] = error.what();
            }
        };
    };
    Fiber first(reader(0));
    Fiber second(reader(1));
    for (bool runs = true; runs;) {
        runs = first.resume();
        runs = second.resume() || runs;
    }
    CHECK(caught == std::vector<std::string>{"lost 0", "lost 1"});
}

TEST_CASE("a read goes on in another thread after its first one has ended") {
    const auto json = load(Config{.backend = GENERATE("builtin", "native", "rapidjson")});
    std::vector<Guest> guests;
    Fiber fiber([&] { json->deserialize_into(R"(["ann", "bob"])", guests); });
    for (bool runs = true; runs;) {
        std::thread([&] { runs = fiber.resume(); }).join();
    }
    CHECK(json->serialize(guests) == R"(["ann","bob"])");
}

TEST_CASE("a thread can be cancelled while it writes to a stream") {
    struct Cancelling : std::streambuf {
        std::streamsize xsputn(const char* /*bytes*/, std::streamsize size) override {
            pthread_cancel(pthread_self());
            pthread_testcancel();
            return size;
        }
    };
    const auto json = load(Config{.backend = GENERATE("builtin", "native")});
    const std::map<std::string, std::vector<int>> numbers{{"all", std::vector<int>(100'000)}};
    bool has_returned = false;
    std::thread([&] {
        Cancelling buffer;
        std::ostream stream(&buffer);
        static_cast<void>(json->try_serialize(numbers, stream));
        has_returned = true;
    }).join();
    CHECK_FALSE(has_returned);
}

} // namespace jsonplug::test
