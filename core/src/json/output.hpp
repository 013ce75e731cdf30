#pragma once

#include <jsonplug/abi/io.h>
#include <jsonplug/detail/guarded.hpp>

#include <algorithm>
#include <cstring>
#include <new>
#include <string>
#include <string_view>

namespace jsonplug::detail {

/// Lends a string's own storage as the ABI's output window, so that nothing is copied afterwards.
/// The string gets its final size when this is destroyed.
class StringOutput : public jsonplug_output {
public:
    explicit StringOutput(std::string& text) noexcept
        : jsonplug_output{nullptr, nullptr, &grow_window}, text_(&text) {
        // Writers ask for more room than they fill, so the window over an earlier short text would
        // have to grow at once, which is a quarter of the work for another one.
        static constexpr char spare[128] = {};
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
        return guarded([&] {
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
    std::size_t step_ = 256;
};

/// Room for `size` bytes at the cursor.
inline char* reserve(jsonplug_output& output, std::size_t size) {
    if (static_cast<std::size_t>(output.end - output.cursor) < size && !output.grow(&output, size))
        [[unlikely]] {
        rethrow_held_exception();
        throw std::bad_alloc();
    }
    return output.cursor;
}

inline void append(jsonplug_output& output, std::string_view text) {
    std::memcpy(reserve(output, text.size()), text.data(), text.size());
    output.cursor += text.size();
}

/// How much text goes to or comes from a stream or file at a time.
inline constexpr std::size_t piece_size = 65536;

/// For text of any size: an output of bounded size need not hold all of it.
inline void append_in_pieces(jsonplug_output& output, std::string_view text) {
    for (; text.size() > piece_size; text.remove_prefix(piece_size)) {
        append(output, text.substr(0, piece_size));
    }
    append(output, text);
}

} // namespace jsonplug::detail
