#pragma once

#include "json/forwarding_output.hpp"

namespace jsonplug::detail {

/// Passes pretty text on, with the elements of each array of scalars side by side. There each
/// element is one line, so it only joins lines, and needs to know no more syntax than brackets.
class FillingOutput final : public ForwardingOutput {
public:
    FillingOutput(jsonplug_output& target, Context& context, std::size_t width) noexcept
        : ForwardingOutput(context), target_(&target), width_(width) {}

    /// After the document's last byte.
    bool finish();

private:
    std::size_t forward(std::string_view text) override;

    void take_line(std::string_view line);
    bool fits_one_line(std::string_view closing) const noexcept;
    void fill_lines();
    bool send();

    jsonplug_output* target_;
    std::size_t width_;
    /// A line whose end has not come.
    std::string line_;
    /// The line that has opened an array, and those of its elements, all scalars so far.
    std::string opening_;
    std::string elements_;
    /// Whether such an array has grown too long to be held back.
    bool is_long_ = false;
    /// The characters of the line that is being filled.
    std::size_t column_ = 0;
    std::string ready_;
};

} // namespace jsonplug::detail
