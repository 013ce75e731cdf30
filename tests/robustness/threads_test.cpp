// Most telling under ThreadSanitizer: ./dev.sh tsan
#include "support/catch.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/jsonplug.hpp>

#include <atomic>
#include <latch>
#include <thread>

namespace {

struct Late {
    int number = 0;
};
const jsonplug::JsonObjectSerializer* shared_serializer = nullptr;

} // namespace

template <> inline constexpr bool jsonplug::converted_at_run_time<Late> = true;

namespace jsonplug::test {
namespace {

template <int Id> struct Fresh {
    std::string text;
    Late late;
    Value any;
};

/// The converter calls the serializer that is calling it.
void register_late() {
    register_converter<Late, std::string>(
        [](const Late& late) { return shared_serializer->serialize(late.number); },
        [](const std::string& text) { return Late{shared_serializer->deserialize<int>(text)}; });
}

template <int... Id> bool round_trips(int number) {
    const std::string digits = std::to_string(number);
    const std::string text =
        R"({"text":"t)" + digits + R"(","late":")" + digits + R"(","any":[)" + digits + "]}";
    return (
        (shared_serializer->serialize(shared_serializer->deserialize<Fresh<Id>>(text)) == text &&
         find_type(typeid(Late))) &&
        ...);
}

} // namespace

TEST_CASE("eight threads share a serializer, with new types, registration, re-entry and a shadow") {
    constexpr int thread_count = 8;
    type_of<Late>();
    register_late();
    for (const BackendInfo& backend : list_backends({})) {
        INFO(backend.name);
        std::atomic<int> failures = 0;
        const auto json = load(Config{.backend = backend.name,
                                      .shadow = {"builtin", 0.5, [&](const ShadowReport& report) {
                                                     failures += report.agreed ? 0 : 1;
                                                 }}});
        shared_serializer = json.get();
        std::latch start(thread_count);
        std::vector<std::thread> threads;
        threads.reserve(thread_count);
        for (int thread = 0; thread < thread_count; ++thread) {
            threads.emplace_back([&, thread] {
                start.arrive_and_wait();
                for (int round = 0; round < 100; ++round) {
                    failures += round_trips<0, 1, 2, 3>(thread * 1000 + round) &&
                                        !json->try_deserialize<int>("[")
                                    ? 0
                                    : 1;
                    if (round % thread_count == thread) {
                        register_late();
                    }
                }
            });
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
        CHECK(failures == 0);
        CHECK(json->stats().shadow.reads > 0);
    }
}

} // namespace jsonplug::test
