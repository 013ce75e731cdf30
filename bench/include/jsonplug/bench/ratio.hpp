#pragma once

namespace jsonplug::bench {

/// The median of paired ratios, and a 95% interval for it that assumes no distribution.
struct Ratio {
    double median = 1;
    double low = 1;
    double high = 1;

    /// Whether the difference is inside the noise. The interval shows what varies within a run;
    /// the 2% allow for what does not, such as where code and data happen to lie.
    bool is_tie() const noexcept { return low <= 1.02 && high >= 1 / 1.02; }
};

} // namespace jsonplug::bench
