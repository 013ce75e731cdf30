#include "micro/micro.hpp"

#include "formats/formats.hpp"
#include "measurement/allocations.hpp"
#include "micro/bridge.hpp"
#include "micro/forms.hpp"
#include "report/text.hpp"
#include "running/measure.hpp"
#include "workloads/built_in.hpp"
#include "workloads/generators.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <mutex>
#include <unordered_map>

namespace jsonplug::bench {
namespace {

Ratio exactly(double value) {
    return {value, value, value};
}

Ratio times(double factor, Ratio ratio) {
    return {factor * ratio.median, factor * ratio.low, factor * ratio.high};
}

/// The escaping that programs usually have.
class PerCharacter final : public Baseline::Writer {
public:
    std::string_view write(const void* object) override {
        out_ = "[";
        for (const std::string& text : *static_cast<const std::vector<std::string>*>(object)) {
            out_ += '"';
            for (const char c : text) {
                append(c);
            }
            out_ += "\",";
        }
        out_.back() = ']';
        return out_;
    }

private:
    void append(char c) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0x20 && c != '"' && c != '\\') {
            out_ += c;
            return;
        }
        out_ += '\\';
        if (byte >= 0x20) {
            out_ += c;
        } else if (c == '\n' || c == '\t') {
            out_ += c == '\n' ? 'n' : 't';
        } else {
            out_ += {'u', '0', '0', byte < 16 ? '0' : '1', "0123456789abcdef"[byte % 16]};
        }
    }

    std::string out_;
};

void escaping(const Config& config, Report& report) {
    const Baseline per_character{.name = "per character", .library = "none", .open_writer = [] {
                                     return std::make_unique<PerCharacter>();
                                 }};
    for (const auto& [name, share] :
         {std::pair{"ordinary text", 0.005}, {"a quarter escaped", 0.25}}) {
        const Workload texts = workload_from_objects(
            name, std::vector<std::vector<std::string>>{make_texts(200, 1000, share)});
        const Contenders make(config, texts);
        std::vector<Contender> writers{make.writer(per_character)};
        for (const std::string& backend : sound_backends(report)) {
            if (Contender writer = make.writer(backend);
                backend == "builtin" || !writer.row.uses_core_writer) {
                writers.push_back(std::move(writer));
            }
        }
        measure({name, "write", 1, make.written_bytes(), {}}, std::move(writers),
                schedule_of(report), report);
        // Only the ratios stay in the report.
        const std::vector<Row> rows = std::move(report.groups.back().rows);
        report.groups.pop_back();
        const Row& reference = *std::ranges::find(rows, per_character.name, &Row::name);
        for (const Row& row : rows) {
            if (&row != &reference) {
                report.comparisons.push_back({"Escaping: speed over a per-character append",
                                              row.name, name,
                                              speed_ratio(row.samples, reference.samples)});
            }
        }
    }
}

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

void registry(const Config&, Report& report) {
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

void scaling(const Config& config, Report& report) {
    // Each size reads the same records. One small document, read over and over, would be
    // learnt by the branch predictor and look too cheap.
    const std::size_t total = report.quick ? 2'000 : 10'000;
    const std::array workloads{record_arrays(100, total / 100), record_arrays(10, total / 10),
                               record_arrays(1, total)};
    const std::array sizes{Contenders(config, workloads[0]), Contenders(config, workloads[1]),
                           Contenders(config, workloads[2])};
    const std::array<std::string, 2> steps{"1x to 10x", "10x to 100x"};
    for (const std::string& backend : sound_backends(report)) {
        std::vector<Operation> passes;
        std::vector<double> peaks;
        for (const Contenders& size : sizes) {
            Started reader = start(size.reader(backend));
            passes.push_back(std::move(reader.pass));
            peaks.push_back(static_cast<double>(reader.peak_bytes));
        }
        const auto samples = time_interleaved(passes, schedule_of(report));
        constexpr const char* table = "Scaling: the cost of reading ten times the records";
        for (std::size_t i = 0; i < steps.size(); ++i) {
            report.comparisons.push_back({table, backend, "time, " + steps[i],
                                          times(10, speed_ratio(samples[i], samples[i + 1]))});
            report.comparisons.push_back(
                {table, backend, "memory, " + steps[i], exactly(peaks[i + 1] / peaks[i])});
        }
    }
}

} // namespace

Schedule schedule_of(const Report& report) {
    return report.quick ? Schedule::quick() : Schedule{};
}

std::vector<std::string> sound_backends(const Report& report) {
    std::vector<std::string> names;
    for (const Backend& backend : report.backends) {
        if (backend.problem.empty() &&
            std::ranges::count(report.disagreements, backend.name, &Disagreement::contender) == 0) {
            names.push_back(backend.name);
        }
    }
    return names;
}

const std::vector<MicroBenchmark> micro_benchmarks{
    {"protocol", time_protocol}, {"pretty", time_pretty},
    {"lines", time_lines},       {"formats", compare_formats},
#ifdef JSONPLUG_BENCH_BRIDGE
    {"bridge", nlohmann_bridge},
#endif
    {"escaping", escaping},      {"registry", registry},
    {"threads", threads},        {"scaling", scaling},
};

} // namespace jsonplug::bench
