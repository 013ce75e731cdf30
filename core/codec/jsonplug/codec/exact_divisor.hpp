#pragma once

#include <bit>
#include <cstddef>

namespace jsonplug::codec {

/// Divides its own multiples with a shift and a multiplication, which is far quicker than a
/// division.
class ExactDivisor {
public:
    ExactDivisor() noexcept : ExactDivisor(1) {}
    /// The divisor is not zero.
    explicit ExactDivisor(std::size_t divisor) noexcept : twos_(std::countr_zero(divisor)) {
        // Newton's method. Each step doubles the number of bits that are right.
        const std::size_t odd = divisor >> twos_;
        while (odd * inverse_ != 1) {
            inverse_ *= 2 - odd * inverse_;
        }
    }

    /// The result is meaningless for a number that is no multiple.
    std::size_t divide(std::size_t multiple) const noexcept {
        return (multiple >> twos_) * inverse_;
    }

private:
    int twos_;
    /// Of the divisor's odd part, in the arithmetic that wraps around.
    std::size_t inverse_ = 1;
};

} // namespace jsonplug::codec
