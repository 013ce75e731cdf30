#pragma once

#include <jsonplug/abi/io.h>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace jsonplug::sdk::direct {

/// Lets the compiler drop the caller's check for "stop".
[[gnu::always_inline]] inline char* not_null(char* out) noexcept {
    if (out == nullptr) {
        __builtin_unreachable();
    }
    return out;
}

/// Core's buffer. The cursor travels by value so that it stays in a register: each function takes
/// it and answers the new one, or null to stop.
class Output {
public:
    /// What a caller reserves for any value. That is enough for all but long strings and
    /// containers, which reserve more themselves.
    static constexpr std::size_t value_room = 72;

    explicit Output(jsonplug_output& output) noexcept : output_(output), end_(output.end) {}

    /// Where core's cursor stands. Only `commit` and a growth of the buffer move it.
    char* cursor() const noexcept { return output_.cursor; }

    /// Takes the cursor again after core has had it.
    char* resume() noexcept {
        end_ = output_.end;
        return output_.cursor;
    }

    /// Gives the cursor back to core.
    bool commit(char* out) const noexcept {
        if (out != nullptr) {
            output_.cursor = out;
        }
        return out != nullptr;
    }

    /// Makes room for `size` bytes at `out`, which may move.
    [[gnu::always_inline]] char* reserve(char* out, std::size_t size) noexcept {
        if (reinterpret_cast<std::uintptr_t>(out) + size > reinterpret_cast<std::uintptr_t>(end_))
            [[unlikely]] {
            return grow(out, size);
        }
        return not_null(out);
    }

    /// Writes one character, and makes the room for it.
    [[gnu::always_inline]] char* put(char* out, char character) noexcept {
        out = reserve(out, 1);
        if (out == nullptr) [[unlikely]] {
            return nullptr;
        }
        *out = character;
        return out + 1;
    }

    /// The same for a text, as it is.
    char* append(char* out, std::string_view text) noexcept {
        out = reserve(out, text.size());
        if (out == nullptr) {
            return nullptr;
        }
        std::memcpy(out, text.data(), text.size());
        return out + text.size();
    }

private:
    [[gnu::noinline]] char* grow(char* out, std::size_t size) noexcept {
        output_.cursor = out;
        return output_.grow(&output_, size) ? resume() : nullptr;
    }

    jsonplug_output& output_;
    char* end_;
};

/// JSON's words. They need Output::value_room bytes.
[[gnu::always_inline]] inline char* write_null(char* out) noexcept {
    static constexpr char word[] = {'n', 'u', 'l', 'l'};
    std::memcpy(out, word, sizeof word);
    return out + sizeof word;
}

[[gnu::always_inline]] inline char* write_boolean(char* out, bool value) noexcept {
    const std::size_t is_true = value ? 1 : 0;
    std::memcpy(out, &"falsetrue    "[5 * is_true], 8);
    return out + 5 - is_true;
}

} // namespace jsonplug::sdk::direct
