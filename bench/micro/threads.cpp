#include "measurement/allocations.hpp"
#include "micro/micro.hpp"
#include "workloads/generators.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <mutex>
#include <unordered_map>

namespace jsonplug::bench {
namespace {

/// Each of `threads` threads repeats `work`, so often that starting them does not count.
std::vector<Operation> on_one_and_two_threads(const Operation& work, std::size_t repeats) {
    const auto on = [=](std::size_t threads) -> Operation {
        return [=] {
            std::vector<std::future<void>> running(threads);
            for (auto& thread : running) {
                thread = std::async(std::launch::async, [&] {
                    for (std::size_t i = 0; i < repeats; ++i) {
                        work();
                    }
                });
            }
            for (auto& thread : running) {
                thread.get();
            }
        };
    };
    return {on(1), on(2)};
}

/// For each piece of work, the time of one call on one thread, and then on two at once.
std::vector<Samples> time_on_threads(const std::vector<Operation>& works, const Report& report) {
    const double seconds = report.quick ? 0.005 : 0.02;
    const auto alone = time_interleaved(works, Schedule::quick());
    std::vector<Operation> operations;
    std::vector<std::size_t> repeats;
    for (std::size_t i = 0; i < works.size(); ++i) {
        repeats.push_back(1 + static_cast<std::size_t>(seconds / median(alone[i])));
        for (Operation& operation : on_one_and_two_threads(works[i], repeats.back())) {
            operations.push_back(std::move(operation));
        }
    }
    Schedule schedule = schedule_of(report);
    schedule.clock = Clock::wall;
    schedule.sample_seconds = seconds / 10;
    schedule.total_seconds = 8;
    auto samples = time_interleaved(operations, schedule);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        for (double& sample : samples[i]) {
            sample /= static_cast<double>(repeats[i / 2]);
        }
    }
    return samples;
}

constexpr const char* threads_table = "Threads: the work that two do over that of one";

} // namespace

void registry(const Config& /*config*/, Report& report) {
    std::unordered_map<std::type_index, Type> map;
    std::vector<std::type_index> keys;
    const auto add = [&]<class T>(const T&) {
        map.emplace(keys.emplace_back(typeid(T)), type_of<T>());
    };
    add(Record{});
    add(Address{});
    add(Article{});
    add(Warehouse{});
    std::mutex mutex;
    constexpr std::size_t lookups = 1000;
    const auto many = [&](auto lookup) -> Operation {
        return [=, &keys] {
            for (std::size_t i = 0; i < lookups; ++i) {
                keep(lookup(keys[i % 4]));
            }
        };
    };
    const std::array names{"type_of", "find_type", "map under a mutex"};
    const std::vector<Operation> works{
        many([](std::type_index) { return type_of<Record>(); }),
        many([](std::type_index key) { return find_type(key).value(); }),
        many([&](std::type_index key) {
            const std::lock_guard lock(mutex);
            return map.at(key);
        })};

    const auto samples = time_on_threads(works, report);
    constexpr const char* table = "Registry lookups: speed over a map under a mutex";
    for (std::size_t i = 0; i < works.size(); ++i) {
        if (i + 1 < works.size()) {
            report.comparisons.push_back(
                {table, names[i], "one thread", speed_ratio(samples[2 * i], samples[4])});
            report.comparisons.push_back(
                {table, names[i], "two threads", speed_ratio(samples[2 * i + 1], samples[5])});
            report.comparisons.push_back(
                {table, names[i], "allocations",
                 exactly(static_cast<double>(count_allocations(works[i]).count) / lookups)});
        }
        report.comparisons.push_back({threads_table, names[i], "ratio",
                                      times(2, speed_ratio(samples[2 * i + 1], samples[2 * i]))});
    }
}

void threads(const Config& config, Report& report) {
    const Workload records = workload_from_objects("records", make_records(200));
    const Contenders make(config, records);
    const auto backends = sound_backends(report);
    std::vector<Operation> works(backends.size());
    std::ranges::transform(backends, works.begin(),
                           [&](const auto& name) { return make.reader(name).open(); });
    const auto samples = time_on_threads(works, report);
    for (std::size_t i = 0; i < works.size(); ++i) {
        report.comparisons.push_back({threads_table, "reading with " + backends[i], "ratio",
                                      times(2, speed_ratio(samples[2 * i + 1], samples[2 * i]))});
    }
    time_parallel_lines(config, report);
}

} // namespace jsonplug::bench
