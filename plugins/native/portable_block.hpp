#pragma once

#include "number_reading.hpp"
#include "utf8_tables.hpp"

#include <jsonplug/sdk/text.h>

#include <array>
#include <cstdint>
#include <cstring>

namespace jsonplug::native {

/// vector/block-inl.hpp in plain loops, for processors without a byte shuffle.
class PortableBlock {
public:
    static constexpr std::size_t size = 16;
    using Bits = std::uint32_t;

    static PortableBlock zeros() noexcept { return {}; }
    static PortableBlock load(const char* text) noexcept {
        PortableBlock block;
        std::memcpy(block.bytes_.data(), text, size);
        return block;
    }
    static PortableBlock load_aligned(const char* text) noexcept { return load(text); }
    void store(char* out) const noexcept { std::memcpy(out, bytes_.data(), size); }

    std::uint32_t non_spaces() const noexcept {
        return where(
            [&](std::size_t i) { return !jsonplug_is_space(static_cast<char>(bytes_[i])); });
    }
    std::uint32_t non_digits() const noexcept {
        return where([&](std::size_t i) { return !is_digit(static_cast<char>(bytes_[i])); });
    }

    std::uint32_t non_ascii() const noexcept {
        return where([&](std::size_t i) { return bytes_[i] >= 0x80; });
    }
    std::uint32_t escapable() const noexcept {
        return where([&](std::size_t i) {
            return bytes_[i] < ' ' || bytes_[i] == '"' || bytes_[i] == '\\';
        });
    }
    std::uint32_t special() const noexcept { return escapable() | non_ascii(); }
    std::uint32_t equal_to(const PortableBlock& other) const noexcept {
        return where([&](std::size_t i) { return bytes_[i] == other.bytes_[i]; });
    }

    DigitRun leading_digits() const noexcept {
        const char* const text = reinterpret_cast<const char*>(bytes_.data());
        const DigitRun run = extend({0, 0}, text);
        return run.count < 8 ? run : extend(run, text);
    }

    std::uint32_t utf8_faults(const PortableBlock& previous) const noexcept {
        return where([&](std::size_t i) {
            const auto back = [&](std::size_t n) -> unsigned {
                return i >= n ? bytes_[i - n] : previous.bytes_[size + i - n];
            };
            const int found = utf8::upper_of_previous[back(1) >> 4U] &
                              utf8::lower_of_previous[back(1) & 15U] &
                              utf8::upper_of_current[back(0) >> 4U];
            return found != (back(2) >= 0xE0 || back(3) >= 0xF0 ? utf8::two_continuations : 0);
        });
    }

private:
    template <class Test> static std::uint32_t where(Test test) noexcept {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < size; ++i) {
            bits |= (test(i) ? 1U : 0U) << i;
        }
        return bits;
    }

    std::array<std::uint8_t, size> bytes_{};
};

} // namespace jsonplug::native
