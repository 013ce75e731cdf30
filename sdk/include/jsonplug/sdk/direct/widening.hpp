#pragma once

#include <jsonplug/common/numbers.hpp>

#include <array>
#include <bit>

namespace jsonplug::sdk::direct {

/// The double that is written for a finite float, as `detail::widen` gives it. For sizes from 2^-16
/// to 2^23 it finds the shortest decimal without making text, in a tenth of the time.
[[gnu::always_inline]] inline double widen_quickly(float value) noexcept {
    static constexpr std::array<double, 13> powers_of_ten{1e0, 1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                                          1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    // Floats of this size lie 2^-fraction_bits apart.
    const unsigned fraction_bits = 150 - (std::bit_cast<std::uint32_t>(value) >> 23U & 0xFFU);
    if (fraction_bits - 1 >= 39) [[unlikely]] {
        return value == 0 ? value : jsonplug::detail::widen(value);
    }
    // The scale makes that step 1 to 10. Both products are exact: 5^12 has 28 bits, and a float 24.
    const double scale = powers_of_ten[(fraction_bits * 1233 >> 12U) + 1];
    const double half_step =
        scale * std::bit_cast<double>(std::uint64_t{1022 - fraction_bits} << 52U);
    const double scaled = scale * value;
    const auto nearest_whole = [](double real) { return (real + 0x1.8p52) - 0x1.8p52; };
    // Within half a step there is at most one multiple of ten, and it has the fewest digits.
    const std::array candidates{nearest_whole(scaled), 10 * nearest_whole(0.1 * scaled)};
    return candidates[std::abs(candidates[1] - scaled) < half_step ? 1 : 0] / scale;
}

} // namespace jsonplug::sdk::direct
