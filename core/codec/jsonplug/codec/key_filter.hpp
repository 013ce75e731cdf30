#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/tape.hpp>

#include <algorithm>
#include <array>

namespace jsonplug::codec {

/// Finds repeated keys while an object is put on a tape, at a few instructions for each. A Bloom
/// filter clears nearly every new key; the others are compared with the keys before them.
class KeyFilter {
public:
    /// False means that the key is new. Eight bytes can be read at it, however short it is.
    JSONPLUG_ALWAYS_INLINE bool may_repeat(std::string_view key) noexcept {
        const std::size_t part = std::min<std::size_t>(key.size(), 8);
        const std::uint64_t ends = part_at(key.data(), part) * 0xD6E8FEB86659FD93U ^
                                   part_at(key.data() + key.size() - part, part);
        const std::uint64_t hash = (ends + key.size()) * 0x9E3779B97F4A7C15U;
        const std::uint64_t marks =
            std::uint64_t{1} << (hash >> 55U & 63U) | std::uint64_t{1} << (hash >> 49U & 63U);
        std::uint64_t& word = words_[hash >> 61U];
        const bool is_marked = (marks & ~word) == 0;
        word |= marks;
        return is_marked;
    }

    /// Whether one of `count` members from `first` on has the key. It leaves a large object to
    /// `seal`, which hashes its keys.
    JSONPLUG_NOINLINE static bool repeats(TapeNode first, std::size_t count,
                                          std::string_view key) noexcept {
        if (count > TapeNode::largest_unindexed) {
            return false;
        }
        for (; count > 0 && first.text() != key; --count) {
            first = first.next().next();
        }
        return count > 0;
    }

private:
    JSONPLUG_ALWAYS_INLINE static std::uint64_t part_at(const char* text,
                                                        std::size_t size) noexcept {
        // Eight bytes of ones, and then zeros.
        static constexpr std::array<std::uint64_t, 2> masks{UINT64_MAX, 0};
        std::uint64_t word;
        std::uint64_t mask;
        std::memcpy(&word, text, sizeof word);
        std::memcpy(&mask, reinterpret_cast<const char*>(masks.data()) + 8 - size, sizeof mask);
        return word & mask;
    }

    std::array<std::uint64_t, 8> words_{};
};

} // namespace jsonplug::codec
