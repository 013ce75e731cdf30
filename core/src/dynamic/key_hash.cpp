#include "dynamic/key_hash.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <cstring>
#include <random>

namespace jsonplug::detail {
namespace {

std::uint64_t fold(std::uint64_t a, std::uint64_t b) noexcept {
    const auto product = fast_float::full_multiplication(a, b);
    return product.low ^ product.high;
}

template <class Word> std::uint64_t word_at(const char* bytes) noexcept {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// The last eight bytes, or all of fewer, by loads that may overlap.
std::uint64_t last_word(std::string_view key) noexcept {
    const char* const end = key.data() + key.size();
    if (key.size() >= 8) {
        return word_at<std::uint64_t>(end - 8);
    }
    if (key.size() >= 4) {
        return word_at<std::uint32_t>(key.data()) << 32U | word_at<std::uint32_t>(end - 4);
    }
    return key.empty() ? 0
                       : word_at<std::uint8_t>(key.data()) << 16U |
                             word_at<std::uint8_t>(key.data() + key.size() / 2) << 8U |
                             word_at<std::uint8_t>(end - 1);
}

} // namespace

std::uint64_t key_hash(std::string_view key) noexcept {
    static const auto seeds = [] {
        std::random_device device;
        std::uniform_int_distribution<std::uint64_t> any;
        return std::array{any(device), any(device) | 1U};
    }();
    std::uint64_t hash = fold(seeds[0] ^ key.size(), seeds[1]);
    for (std::size_t at = 0; at + 8 < key.size(); at += 8) {
        hash = fold(hash ^ word_at<std::uint64_t>(key.data() + at), seeds[1]);
    }
    // A random multiplier alone may spread similar keys badly.
    return fold(fold(hash ^ last_word(key), seeds[1]), 0x9E3779B97F4A7C15U);
}

} // namespace jsonplug::detail
