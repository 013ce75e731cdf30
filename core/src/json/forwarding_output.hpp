#pragma once

#include "text/codec.hpp"

#include <jsonplug/abi/io.h>

#include <cstddef>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// An output of bounded size, which passes its text on whenever it is full.
class ForwardingOutput : public jsonplug_output {
public:
    ForwardingOutput(const ForwardingOutput&) = delete;
    ForwardingOutput& operator=(const ForwardingOutput&) = delete;

    /// Passes on what has been written so far. After a failure the context has the exception.
    bool flush();
    /// What has not been passed on.
    std::string_view pending() const noexcept { return {window_, used()}; }

protected:
    explicit ForwardingOutput(Context& context) noexcept
        : jsonplug_output{nullptr, nullptr, &grow_window}, context_(&context) {
        cursor = window_;
        end = window_ + sizeof first_window_;
    }
    ~ForwardingOutput() = default;

    Context& context() const noexcept { return *context_; }

private:
    /// Returns how much it has taken, or SIZE_MAX to stop. The rest comes again with the next text.
    virtual std::size_t forward(std::string_view text) = 0;

    static bool grow_window(jsonplug_output* output, std::size_t wanted);
    std::size_t used() const noexcept { return static_cast<std::size_t>(cursor - window_); }

    Context* context_;
    /// Most documents fit in here, and then nothing is allocated.
    char first_window_[2048];
    std::string large_window_;
    char* window_ = first_window_;
};

/// Passes JSON text on with `\u` escapes for all that is not ASCII. Such characters can only stand
/// in strings, so it needs to know no syntax.
class AsciiOutput final : public ForwardingOutput {
public:
    AsciiOutput(jsonplug_output& target, Context& context) noexcept
        : ForwardingOutput(context), target_(&target) {}

private:
    std::size_t forward(std::string_view text) override;

    jsonplug_output* target_;
};

} // namespace jsonplug::detail
