#pragma once

#include <jsonplug/bench/ratio.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace jsonplug::bench {

using Operation = std::function<void()>;
/// The seconds that one call of an operation took, in each round.
using Samples = std::vector<double>;

/// Fewer rounds than this give no 95% interval.
inline constexpr std::size_t fewest_rounds = 6;

enum class Clock {
    /// Stands still while other programs have the processor.
    thread_cpu,
    /// For work that waits, or runs on other threads.
    wall,
};

/// In seconds, from a start of its own.
double now(Clock clock);

struct Schedule {
    std::size_t rounds = 31;
    /// A sample repeats its operation for about this long.
    double sample_seconds = 0.004;
    /// An operation drops out once it has had its share of this, but not before `fewest_rounds`.
    double total_seconds = 6;
    Clock clock = Clock::thread_cpu;

    static Schedule quick() { return {.rounds = 9, .sample_seconds = 0.001, .total_seconds = 0.3}; }
};

/// Times each operation once a round, in a new order each round, so that what disturbs the
/// machine meets all of them alike. The result is in the order of `operations`.
std::vector<Samples> time_interleaved(std::span<const Operation> operations,
                                      const Schedule& schedule);

double median(std::vector<double> values);
/// Half the distance between the quartiles, as a share of the median.
double spread(Samples samples);
/// How many times as fast `contender` is as `reference`, in the rounds that both ran.
Ratio speed_ratio(const Samples& contender, const Samples& reference);

/// Keeps the compiler from dropping the work that made `value`.
template <class T> void keep(const T& value) {
    asm volatile("" : : "r"(&value) : "memory");
}

} // namespace jsonplug::bench
