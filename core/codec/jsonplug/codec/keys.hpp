#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/functions.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// How a key finds its field.
namespace jsonplug::codec {

/// A key with its first and last eight bytes as words. They tell keys of up to 16 bytes apart
/// without a look at the text.
struct Key {
    Text text;
    std::uint64_t head = 0;
    std::uint64_t tail = 0;

    static Key of(std::string_view text) noexcept {
        if (text.size() >= 8) {
            return of_padded(text);
        }
        char padded[8] = {};
        std::copy(text.begin(), text.end(), padded);
        return {text, word_at(padded), word_at(padded)};
    }

    /// Has no branch. At least eight bytes can be read where the text starts.
    JSONPLUG_ALWAYS_INLINE static Key of_padded(std::string_view text) noexcept {
        static constexpr unsigned char ones_then_zeros[16] = {255, 255, 255, 255,
                                                              255, 255, 255, 255};
        const char* const bytes = text.data();
        const std::size_t in_word = std::min<std::size_t>(text.size(), 8);
        const std::uint64_t mask = word_at(ones_then_zeros + 8 - in_word);
        return {text, word_at(bytes) & mask, word_at(bytes + text.size() - in_word) & mask};
    }

    JSONPLUG_ALWAYS_INLINE bool operator==(const Key& other) const noexcept {
        const std::size_t size = text.size;
        std::uint64_t difference =
            (head ^ other.head) | (tail ^ other.tail) | (size ^ other.text.size);
        for (std::size_t at = 8; at + 8 < size && difference == 0; at += 8) {
            difference = word_at(text.data + at) ^ word_at(other.text.data + at);
        }
        return difference == 0;
    }

    /// Up to this size, the two words are all of a key that is compared.
    static constexpr std::size_t longest_in_words = 16;

    /// For a key of that size: one that equals the key of its text in lower ASCII case.
    Key in_lower_case() const noexcept { return {text, lowered(head), lowered(tail)}; }

private:
    static std::uint64_t lowered(std::uint64_t word) noexcept {
        constexpr std::uint64_t ones = 0x0101010101010101U;
        const std::uint64_t ascii = word & 0x7F * ones;
        const std::uint64_t capitals =
            (ascii + (0x80 - 'A') * ones) & ~(ascii + (0x7F - 'Z') * ones) & ~word & 0x80 * ones;
        return word | capitals >> 2U;
    }

    static std::uint64_t word_at(const void* bytes) noexcept {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }
};

/// Finds what a name stands for. Only the type's names are ever put in, so no document can make
/// a search long.
template <class Target> struct KeyTable {
    struct Entry {
        Key key;
        const Target* target = nullptr;
    };

    JSONPLUG_ALWAYS_INLINE const Target* find(const Key& key) const noexcept {
        const Entry* slot = &slots[home(key)];
        while (slot->target != nullptr && slot->key != key) {
            ++slot;
        }
        return slot->target;
    }

    std::size_t home(const Key& key) const noexcept {
        const std::uint64_t mixed = key.head + std::rotl(key.tail, 29) + key.text.size;
        return static_cast<std::size_t>((mixed * multiplier) >> shift);
    }

    /// Spare slots at the end spare a search the wrap-around.
    const Entry* slots = nullptr;
    std::uint64_t multiplier = 1;
    unsigned shift = 63;
};

constexpr char to_lower_ascii(char c) noexcept {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// The match of `ignore_key_case`. A key in its exact case is looked for first.
constexpr bool is_same_in_any_case(std::string_view a, std::string_view b) noexcept {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin(), [](char x, char y) {
               return to_lower_ascii(x) == to_lower_ascii(y);
           });
}

/// One bit for the first and last character of a key, which a near miss has too.
constexpr std::uint64_t ends_bit(std::string_view key) noexcept {
    return std::uint64_t{1} << ((key.front() & 31) * 5 + (key.back() & 31)) % 64;
}

/// Whether two keys differ at most in case, and in `_` or `-` between letters.
constexpr bool is_near_miss(std::string_view a, std::string_view b) noexcept {
    const auto next = [](std::string_view key, std::size_t at) {
        const auto is_letter = [&](std::size_t i) {
            return i < key.size() && to_lower_ascii(key[i]) >= 'a' && to_lower_ascii(key[i]) <= 'z';
        };
        return at +
               (is_letter(at) && is_letter(at + 2) && (key[at + 1] == '_' || key[at + 1] == '-')
                    ? 2
                    : 1);
    };
    std::size_t in_a = 0;
    std::size_t in_b = 0;
    for (; in_a < a.size() && in_b < b.size() && to_lower_ascii(a[in_a]) == to_lower_ascii(b[in_b]);
         in_b = next(b, in_b)) {
        in_a = next(a, in_a);
    }
    return in_a == a.size() && in_b == b.size();
}

} // namespace jsonplug::codec
