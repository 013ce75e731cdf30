#pragma once

#include "words.hpp"

#include "buffer.hpp"
#include <jsonplug/sdk/text.h>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace jsonplug::native {

// A conditional move would lengthen the chain from each token to the next, which is what limits a
// parser's speed.
using extensions::keep_branch;

/// A document that can be read with next to no checks of its end, though it has no padding.
///
/// A short one is copied, and zeros follow the copy. So is one that does not end in a bracket.
/// Any other is read where it lies, under two rules:
/// - Wide loads go through `window`, which near the end leads into a padded copy of the tail.
/// - Single bytes need no check. The last byte closes an array or object, so after white space
///   or any other token there is always one more. Closing brackets ask `is_last`.
class Source {
public:
    /// The bytes that can be read from a window.
    static constexpr std::size_t reach = 64;
    /// Up to here, a copy costs less than the mispredicted turn into the tail.
    static constexpr std::size_t longest_copied = 1024;

    /// False means that the text is blank or that there is no memory.
    JSONPLUG_ALWAYS_INLINE bool open(std::string_view text, Buffer& copy) noexcept {
        while (!text.empty() && jsonplug_is_space(text.back())) {
            text.remove_suffix(1);
        }
        if (text.empty()) {
            return false;
        }
        const bool stays =
            text.size() > longest_copied && (text.back() == '}' || text.back() == ']');
        const std::string_view copied = stays ? text.substr(text.size() - reach) : text;
        if (!copy.reserve(copied.size() + reach)) {
            return false;
        }
        char* const bytes = copy.data();
        input_ = text.data();
        begin_ = stays ? text.data() : bytes;
        end_ = begin_ + text.size();
        tail_ = stays ? copied.data() : end_ + 1;
        tail_copy_ = bytes;
        copy_padded(copied, bytes);
        return true;
    }

    const char* begin() const noexcept { return begin_; }
    const char* end() const noexcept { return end_; }
    /// The same place in the caller's own bytes.
    const char* in_input(const char* at) const noexcept { return input_ + (at - begin_); }
    bool is_long() const noexcept {
        return static_cast<std::size_t>(end_ - begin_) > longest_copied;
    }
    bool is_last(const char* at) const noexcept { return at + 1 == end_; }

    /// The text from `at` on, with zeros for what lies past the end.
    JSONPLUG_ALWAYS_INLINE const char* window(const char* at) const noexcept {
        if (at >= tail_) [[unlikely]] {
            keep_branch();
            return tail_copy_ + (at - tail_);
        }
        return at;
    }

private:
    JSONPLUG_ALWAYS_INLINE static void copy_padded(std::string_view text, char* bytes) noexcept {
        // For a short text, the call of memcpy is a tenth of a whole read.
        const std::size_t size = text.size();
        if (size > 8 && size <= 16) {
            store_word(bytes, load_word(text.data()));
            store_word(bytes + 8, load_word(text.data() + size - 8) >> (8 * (16 - size)));
            std::memset(bytes + 16, 0, reach);
        } else if (size > 16 && size <= 32) {
            std::memcpy(bytes, text.data(), 16);
            std::memcpy(bytes + size - 16, text.data() + size - 16, 16);
            std::memset(bytes + size, 0, reach);
        } else {
            std::memcpy(bytes, text.data(), size);
            std::memset(bytes + size, 0, reach);
        }
    }

    // Set by `open`.
    const char* input_;
    const char* begin_;
    const char* end_;
    const char* tail_;
    const char* tail_copy_;
};

} // namespace jsonplug::native
