#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>

namespace jsonplug::search::detail {

/// Holds every int64 and uint64, with room to count past either end. Not every compiler has an
/// integer of 128 bits, and Boost's would slow the compiling of each file here.
class Wide {
public:
    constexpr Wide() = default;
    template <std::signed_integral Integer>
    constexpr Wide(Integer value)
        : high_(value < 0 ? -1 : 0), low_(static_cast<std::uint64_t>(value)) {}
    template <std::unsigned_integral Integer> constexpr Wide(Integer value) : low_(value) {}

    /// `whole` has no fraction.
    explicit Wide(double whole) {
        const double size = std::abs(whole);
        const Wide positive(static_cast<std::int64_t>(size / 0x1p64),
                            static_cast<std::uint64_t>(std::fmod(size, 0x1p64)));
        *this = whole < 0 ? Wide() - positive : positive;
    }

    /// For a value that an int64 or a uint64 holds, once its fraction is cut.
    static Wide of_whole(long double whole) {
        return whole < 0 ? Wide(static_cast<std::int64_t>(std::max(whole, -0x1p63L)))
                         : Wide(static_cast<std::uint64_t>(std::min(whole, 0x1p64L - 1)));
    }

    /// The lowest bits.
    template <std::integral Integer> constexpr explicit operator Integer() const {
        return static_cast<Integer>(low_);
    }

    template <std::floating_point Real> constexpr explicit operator Real() const {
        return static_cast<Real>(static_cast<long double>(high_) * 0x1p64L +
                                 static_cast<long double>(low_));
    }

    friend constexpr Wide operator+(Wide left, Wide right) {
        const std::uint64_t low = left.low_ + right.low_;
        return {left.high_ + right.high_ + (low < left.low_ ? 1 : 0), low};
    }

    friend constexpr Wide operator-(Wide left, Wide right) {
        return {left.high_ - right.high_ - (left.low_ < right.low_ ? 1 : 0),
                left.low_ - right.low_};
    }

    friend constexpr std::strong_ordering operator<=>(const Wide&, const Wide&) = default;

private:
    constexpr Wide(std::int64_t high, std::uint64_t low) : high_(high), low_(low) {}

    std::int64_t high_ = 0;
    std::uint64_t low_ = 0;
};

} // namespace jsonplug::search::detail
