#pragma once

#include "text/codec.hpp"

#include <jsonplug/abi/io.h>
#include <jsonplug/codec/values.hpp>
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
        cursor = text.data();
        end = cursor + (sets_size_freely ? text.capacity() : text.size());
    }
    StringOutput(const StringOutput&) = delete;
    StringOutput& operator=(const StringOutput&) = delete;
    ~StringOutput() { set_size(*text_, size()); }

    std::size_t size() const noexcept { return static_cast<std::size_t>(cursor - text_->data()); }

private:
#if defined(__GLIBCXX__) && _GLIBCXX_USE_CXX11_ABI
    /// Before C++23, only the string's fixed layout lets it grow without being filled.
    static constexpr bool sets_size_freely = true;
#else
    static constexpr bool sets_size_freely = false;
#endif

    static void set_size(std::string& text, std::size_t size) {
        if constexpr (sets_size_freely) {
            text.data()[size] = '\0';
            store(reinterpret_cast<char*>(&text) + offsetof(OpenString, size), size);
        } else {
            text.resize(size);
        }
    }

    static bool grow_window(jsonplug_output* output, std::size_t wanted) noexcept {
        auto& self = *static_cast<StringOutput*>(output);
        std::string& text = *self.text_;
        return guarded(*self.context_, [&] {
            const std::size_t used = self.size();
            // Where the window must be filled, it grows with the text and not with the capacity.
            const std::size_t generous = used + wanted + std::clamp<std::size_t>(used, 256, 16384);
            set_size(text, used);
            if (used + wanted > text.capacity()) {
                text.reserve(std::max(generous, 2 * text.capacity()));
            }
            set_size(text,
                     sets_size_freely ? text.capacity() : std::min(generous, text.capacity()));
            self.cursor = text.data() + used;
            self.end = text.data() + text.size();
        });
    }

    std::string* text_;
    Context* context_;
};

/// How much text goes to or comes from a stream or file at a time.
inline constexpr std::size_t piece_size = 65536;

} // namespace jsonplug::detail
