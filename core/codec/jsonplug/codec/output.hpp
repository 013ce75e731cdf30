#pragma once

#include <jsonplug/abi/io.h>
#include <jsonplug/codec/extensions.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace jsonplug::codec {

/// Lets the compiler drop the caller's check for "stop".
JSONPLUG_ALWAYS_INLINE inline char* not_null(char* out) noexcept {
    if (out == nullptr) {
        extensions::unreachable();
    }
    return out;
}

/// Core's buffer. The cursor travels by value so that it stays in a register: each function takes
/// it and returns the new one, or null to stop. Only a thread's cancellation unwinds through it.
class Output {
public:
    /// What a caller reserves for any value. That is enough for all but long strings and
    /// containers, which reserve more themselves.
    static constexpr std::size_t value_room = 72;
    /// A longer text is written in pieces, so that a stream needs no buffer of its size.
    static constexpr std::size_t piece = 32'768;

    explicit Output(jsonplug_output& output) noexcept : output_(output), end_(output.end) {}

    /// Where core's cursor stands. Only `commit` and a growth of the buffer move it.
    char* cursor() const noexcept { return output_.cursor; }

    /// Gives the cursor back to core.
    bool commit(char* out) const noexcept {
        if (out != nullptr) {
            output_.cursor = out;
        }
        return out != nullptr;
    }

    JSONPLUG_ALWAYS_INLINE bool has_room(const char* out, std::size_t size) const noexcept {
        return reinterpret_cast<std::uintptr_t>(out) + size <=
               reinterpret_cast<std::uintptr_t>(end_);
    }

    /// Makes room for `size` bytes at `out`, which may move.
    JSONPLUG_ALWAYS_INLINE char* reserve(char* out, std::size_t size) {
        if (!has_room(out, size)) [[unlikely]] {
            return grow(out, size);
        }
        return not_null(out);
    }

    /// Writes one character, and makes the room for it.
    JSONPLUG_ALWAYS_INLINE char* put(char* out, char character) {
        out = reserve(out, 1);
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out = character;
        return out + 1;
    }

    /// The same for a text, as it is.
    char* append(char* out, std::string_view text) {
        for (; out != nullptr && !text.empty(); text.remove_prefix(std::min(text.size(), piece))) {
            const std::size_t size = std::min(text.size(), piece);
            out = reserve(out, size);
            out = out != nullptr ? std::copy_n(text.data(), size, out) : nullptr;
        }
        return out;
    }

private:
    JSONPLUG_NOINLINE char* grow(char* out, std::size_t size) {
        output_.cursor = out;
        const bool has_grown = output_.grow(&output_, size);
        end_ = output_.end;
        return has_grown ? output_.cursor : nullptr;
    }

    jsonplug_output& output_;
    char* end_;
};

/// JSON's words. They need Output::value_room bytes.
JSONPLUG_ALWAYS_INLINE inline char* write_null(char* out) noexcept {
    static constexpr char word[] = {'n', 'u', 'l', 'l'};
    std::memcpy(out, word, sizeof word);
    return out + sizeof word;
}

JSONPLUG_ALWAYS_INLINE inline char* write_boolean(char* out, bool value) noexcept {
    const std::size_t is_true = value ? 1 : 0;
    std::memcpy(out, &"falsetrue    "[5 * is_true], 8);
    return out + 5 - is_true;
}

} // namespace jsonplug::codec
