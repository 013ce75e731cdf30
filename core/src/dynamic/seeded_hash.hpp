#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <random>
#include <string_view>

// Keys come from untrusted input, so the hash has a secret seed: nobody can prepare collisions.
namespace jsonplug::detail {

class SeededHash {
public:
    static const SeededHash& of_process() noexcept {
        static const SeededHash hash;
        return hash;
    }

    /// The hash of a word that follows what `before` is the hash of.
    std::uint64_t operator()(std::uint64_t before, std::uint64_t word) const noexcept {
        // After one round, a change of the top bit alone would not depend on the factor.
        std::uint64_t bits = (before ^ word) * factor_;
        bits = (bits ^ (bits >> 32U)) * factor_;
        return bits ^ (bits >> 29U);
    }

    std::uint64_t operator()(std::string_view text) const noexcept {
        std::uint64_t hash = (start_ ^ text.size()) * factor_;
        for (std::size_t at = 0; at < text.size(); at += sizeof hash) {
            std::uint64_t word = 0;
            std::memcpy(&word, text.data() + at, std::min(sizeof word, text.size() - at));
            hash = (*this)(hash, word);
        }
        return hash;
    }

private:
    SeededHash() {
        std::random_device device;
        std::uniform_int_distribution<std::uint64_t> any;
        start_ = any(device);
        factor_ = any(device) | 1U;
    }

    std::uint64_t start_;
    std::uint64_t factor_;
};

inline std::uint64_t seeded_hash(std::string_view key) noexcept {
    return SeededHash::of_process()(key);
}

} // namespace jsonplug::detail
