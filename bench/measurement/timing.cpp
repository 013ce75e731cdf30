#include "measurement/timing.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>
#include <random>

namespace jsonplug::bench {
namespace {

double seconds_per_call(const Operation& operation, std::size_t calls, Clock clock) {
    const double start = now(clock);
    for (std::size_t i = 0; i < calls; ++i) {
        operation();
    }
    return std::max(now(clock) - start, 1e-9) / static_cast<double>(calls);
}

struct Pace {
    std::size_t calls;
    /// An untimed call refills the caches that the previous contender emptied. A long operation
    /// does not need one.
    bool warms_up;
};

Pace find_pace(const Operation& operation, const Schedule& schedule) {
    const double long_call = 3 * schedule.sample_seconds;
    if (seconds_per_call(operation, 1, schedule.clock) > 5 * long_call) {
        return {1, false};
    }
    for (std::size_t calls = 1;; calls *= 4) {
        const double seconds = seconds_per_call(operation, calls, schedule.clock);
        if (seconds * static_cast<double>(calls) * 8 >= schedule.sample_seconds) {
            return {static_cast<std::size_t>(std::ceil(schedule.sample_seconds / seconds)),
                    seconds < long_call};
        }
    }
}

double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const auto above = std::min(below + 1, sorted.size() - 1);
    return std::lerp(sorted[below], sorted[above], place - static_cast<double>(below));
}

/// How many values may be dropped from each end of `count` sorted ones, so that the rest still
/// span the true median 95% of the time. Each value falls below it like the toss of a coin.
std::size_t droppable(std::size_t count) {
    double exactly = std::pow(0.5, static_cast<double>(count));
    double at_most = exactly;
    for (std::size_t dropped = 0; dropped < count / 2; ++dropped) {
        exactly *= static_cast<double>(count - dropped) / static_cast<double>(dropped + 1);
        at_most += exactly;
        if (at_most > 0.025) {
            return dropped;
        }
    }
    return 0;
}

} // namespace

double now(Clock clock) {
    timespec time{};
    ::clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

std::vector<Samples> time_interleaved(std::span<const Operation> operations,
                                      const Schedule& schedule) {
    std::vector<Pace> paces;
    for (const Operation& operation : operations) {
        paces.push_back(find_pace(operation, schedule));
    }

    std::vector<Samples> samples(operations.size());
    std::vector<std::size_t> order(operations.size());
    std::iota(order.begin(), order.end(), 0);
    std::minstd_rand random(1);
    const double share = schedule.total_seconds / static_cast<double>(operations.size());
    for (std::size_t round = 0; round < schedule.rounds; ++round) {
        std::shuffle(order.begin(), order.end(), random);
        for (const std::size_t i : order) {
            const double spent = std::accumulate(samples[i].begin(), samples[i].end(), 0.0) *
                                 static_cast<double>(paces[i].calls);
            if (round >= fewest_rounds && spent > share) {
                continue;
            }
            if (paces[i].warms_up) {
                operations[i]();
            }
            samples[i].push_back(seconds_per_call(operations[i], paces[i].calls, schedule.clock));
        }
    }
    return samples;
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return quantile(values, 0.5);
}

double spread(Samples samples) {
    std::sort(samples.begin(), samples.end());
    return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / quantile(samples, 0.5);
}

Ratio speed_ratio(const Samples& contender, const Samples& reference) {
    std::vector<double> ratios(std::min(contender.size(), reference.size()));
    for (std::size_t round = 0; round < ratios.size(); ++round) {
        ratios[round] = reference[round] / contender[round];
    }
    std::sort(ratios.begin(), ratios.end());
    const std::size_t dropped = droppable(ratios.size());
    return {quantile(ratios, 0.5), ratios[dropped], ratios[ratios.size() - 1 - dropped]};
}

} // namespace jsonplug::bench
