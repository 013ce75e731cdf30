#pragma once

#include <jsonplug/conformance.hpp>

#include <string>
#include <string_view>

namespace jsonplug::conformance {

/// What one check makes of one input.
struct Verdict {
    Fault fault = Fault::none;
    /// What went wrong. Without a fault: the fair reason of a decline, or empty.
    std::string detail{};

    bool failed() const noexcept { return fault != Fault::none; }

    /// Adds the verdict of a further step. The first fault stays.
    Verdict& operator|=(Verdict next) {
        if (!failed() && (next.failed() || detail.empty())) {
            *this = std::move(next);
        }
        return *this;
    }
};

/// Bytes for a terminal: all but printable ASCII become \xNN, and a long text is cut.
std::string printable(std::string_view text);

/// What the plugin's author should change.
std::string_view advice_for(Fault fault) noexcept;
std::string_view format_advice_for(Fault fault) noexcept;

} // namespace jsonplug::conformance
