#pragma once

#include "text/codec.hpp"

#include <jsonplug/abi/io.h>
#include <jsonplug/detail/guarded.hpp>

#include <algorithm>

#include <string>
#include <string_view>

namespace jsonplug::detail {

/// Lends a string's own storage as the ABI's output window, so that nothing is copied afterwards.
/// The string gets its final size when this is destroyed.
class StringOutput : public jsonplug_output {
public:
    StringOutput(std::string& text, Context& context) noexcept
        : jsonplug_output{nullptr, nullptr, &grow_window}, text_(&text), context_(&context) {
        // Writers ask for more room than they fill, so the window over an earlier short text would
        // have to grow at once, which is a quarter of the work for another one.
        static constexpr char spare[160] = {};
        if (text.size() < sizeof spare && text.capacity() >= 2 * sizeof spare) [[likely]] {
            text.append(spare, sizeof spare);
        }
        cursor = text.data();
        end = cursor + text.size();
    }
    StringOutput(const StringOutput&) = delete;
    StringOutput& operator=(const StringOutput&) = delete;
    ~StringOutput() { text_->erase(size()); }

    std::size_t size() const noexcept { return static_cast<std::size_t>(cursor - text_->data()); }

private:
    static bool grow_window(jsonplug_output* output, std::size_t wanted) noexcept {
        auto& self = *static_cast<StringOutput*>(output);
        std::string& text = *self.text_;
        return guarded(*self.context_, [&] {
            // Resizing fills with zeros, so the window grows by little at first, however large the
            // capacity is. Over an earlier text of the same size, one such step is enough.
            const std::size_t used = self.size();
            const std::size_t needed = used + wanted;
            const std::size_t generous = needed + self.step_;
            self.step_ = std::min<std::size_t>(2 * self.step_, 16384);
            text.resize(needed <= text.capacity() ? std::min(generous, text.capacity()) : generous);
            self.cursor = text.data() + used;
            self.end = text.data() + text.size();
        });
    }

    std::string* text_;
    Context* context_;
    std::size_t step_ = 256;
};

/// How much text goes to or comes from a stream or file at a time.
inline constexpr std::size_t piece_size = 65536;

} // namespace jsonplug::detail
