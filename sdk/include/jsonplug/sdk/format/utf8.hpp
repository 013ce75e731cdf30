#pragma once

#include <jsonplug/common/numbers.hpp>
#include <jsonplug/common/text.h>

#include <cstdint>
#include <string_view>

// The check of UTF-8 for texts whose size is known. It reads no byte outside the text, and a test
// holds it equal to jsonplug_is_utf8.
namespace jsonplug::sdk::format {
namespace detail {

using jsonplug::detail::load;

/// Every x86-64 and ARM64 processor has vectors of this size, so they need no dispatch.
using Block = signed char __attribute__((vector_size(16)));

inline constexpr std::uint64_t top_bits = 0x8080'8080'8080'8080;

inline bool has_top_bit(Block bytes) noexcept {
    using Words = std::uint64_t __attribute__((vector_size(16)));
    const auto words = load<Words>(&bytes);
    return ((words[0] | words[1]) & top_bits) != 0;
}

/// Whether a text of up to 32 bytes is all ASCII. The pieces that it looks at may overlap.
[[gnu::always_inline]] inline bool is_short_ascii(const char* text, std::size_t size) noexcept {
    std::uint64_t bytes = 0;
    if (size >= 8) {
        const std::size_t step = size >= 16 ? 8 : 0;
        bytes = load<std::uint64_t>(text) | load<std::uint64_t>(text + step) |
                load<std::uint64_t>(text + size - 8 - step) | load<std::uint64_t>(text + size - 8);
    } else if (size >= 4) {
        bytes = load<std::uint32_t>(text) | load<std::uint32_t>(text + size - 4);
    } else if (size != 0) {
        bytes = static_cast<unsigned char>(text[0] | text[size / 2] | text[size - 1]);
    }
    return (bytes & top_bits) == 0;
}

/// Sets the top bit of each byte that cannot follow the three bytes before it.
inline Block faults_in(Block now, Block back1, Block back2, Block back3) noexcept {
    // As signed numbers, bytes from 0x80 on keep their order, and their top bit tells them from
    // ASCII. So `bytes & (bytes > byte(x))` has it for those above x.
    constexpr auto byte = [](int value) { return static_cast<signed char>(value); };
    const Block must_continue = (back1 & (back1 > byte(0xBF))) | (back2 & (back2 > byte(0xDF))) |
                                (back3 & (back3 > byte(0xEF)));
    const Block is_no_lead = (now & (now > byte(0xF4))) | ((now & byte(0xFE)) == byte(0xC0));
    // After these leads, one part of the continuations is overlong, a surrogate or too high.
    const Block is_wrong_third = back1 == (byte(0xE0) | ((now > byte(0x9F)) & 0x0D));
    const Block is_wrong_fourth = back1 == (byte(0xF0) | ((now > byte(0x8F)) & 0x04));
    return (must_continue ^ (now < byte(0xC0))) | is_no_lead | is_wrong_third | is_wrong_fourth;
}

inline Block faults_at(const char* at) noexcept {
    return faults_in(load<Block>(at), load<Block>(at - 1), load<Block>(at - 2),
                     load<Block>(at - 3));
}

template <int Count> Block after_zeros(Block bytes) noexcept {
    constexpr int first = 16 - Count;
    return __builtin_shufflevector(Block{}, bytes, first, first + 1, first + 2, first + 3,
                                   first + 4, first + 5, first + 6, first + 7, first + 8, first + 9,
                                   first + 10, first + 11, first + 12, first + 13, first + 14,
                                   first + 15);
}

/// For a text of more than 32 bytes.
[[gnu::noinline]] inline bool is_long_utf8(const char* text, std::size_t size) noexcept {
    const char* const end = text + size;
    const auto is_ascii = [](const char* at) {
        return !has_top_bit(load<Block>(at) | load<Block>(at + 16));
    };
    const char* at = text;
    while (end - at > 32 && is_ascii(at)) {
        at += 32;
    }
    if (end - at <= 32 && is_ascii(end - 32)) {
        return true;
    }
    Block faults = faults_at(end - 16);
    if (at == text) {
        const auto first = load<Block>(at);
        faults |=
            faults_in(first, after_zeros<1>(first), after_zeros<2>(first), after_zeros<3>(first));
        at += 16;
    }
    for (; end - at > 16; at += 16) {
        faults |= faults_at(at);
    }
    const auto from_end = [&](int count) { return static_cast<unsigned char>(end[-count]); };
    return !has_top_bit(faults) && from_end(1) < 0xC0 && from_end(2) < 0xE0 && from_end(3) < 0xF0;
}

[[gnu::noinline]] inline bool is_short_utf8(const char* text, std::size_t size) noexcept {
    return jsonplug_is_utf8(text, size);
}

} // namespace detail

/// Whether the text is valid UTF-8.
[[gnu::always_inline]] inline bool is_utf8(std::string_view text) noexcept {
    if (text.size() > 32) {
        return detail::is_long_utf8(text.data(), text.size());
    }
    return detail::is_short_ascii(text.data(), text.size()) ||
           detail::is_short_utf8(text.data(), text.size());
}

} // namespace jsonplug::sdk::format
