#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace jsonplug::native {

/// Guesses the size of each key of an object from its depth and the sizes of the keys before it.
/// A parser that finds the guess right goes on without waiting for its search to end.
class KeySizes {
public:
    /// Stands for the keys that an object has had so far.
    enum class History : std::size_t {};

    /// The history of an object at this depth, before its first key.
    static History start(std::uint32_t depth) noexcept {
        return History{std::size_t{depth} * 67 % slots};
    }
    /// The history once a key of this size has followed.
    static History after(History history, std::size_t size) noexcept {
        return History{(static_cast<std::size_t>(history) * 5 + size) % slots};
    }

    /// Less than 32.
    std::size_t guess(History history) const noexcept {
        return sizes_[static_cast<std::size_t>(history)];
    }
    /// Notes the real size after a wrong guess.
    void correct(History history, std::size_t size) noexcept {
        sizes_[static_cast<std::size_t>(history)] = static_cast<std::uint8_t>(size % 32);
    }

private:
    static constexpr std::size_t slots = 2048;

    std::array<std::uint8_t, slots> sizes_{};
};

} // namespace jsonplug::native
