#pragma once

#include <jsonplug/codec/extensions.h>
#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/codec/utf8.hpp>
#include <jsonplug/codec/utf8_avx512.hpp>
#include <jsonplug/codec/vectors.hpp>

#include <cstdint>
#include <cstring>
#include <string_view>

// The check of UTF-8 for texts whose size is known. It reads no byte outside the text, and a test
// holds it equal to jsonplug_is_utf8.
namespace jsonplug::codec {
namespace checking {

inline constexpr std::uint64_t top_bits = 0x8080'8080'8080'8080;

template <class Vector>
JSONPLUG_ALWAYS_INLINE inline bool has_top_bit(const Vector& bytes) noexcept {
    const char* const first = reinterpret_cast<const char*>(&bytes);
    const ByteVector both = vector_at(first) | vector_at(first + sizeof bytes - 16);
#ifdef __SSE2__
    return top_bits_of(both) != 0;
#else
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(both);
    return ((words[0] | words[1]) & top_bits) != 0;
#endif
}

/// 32 bytes, of which the first `size` have all bits set and the rest none.
inline const char* mask_of(std::size_t size) noexcept {
    alignas(64) static constexpr std::int64_t ones_then_zeros[8] = {-1, -1, -1, -1};
    return reinterpret_cast<const char*>(ones_then_zeros) + 32 - size;
}

/// Whether a text of up to 32 bytes is all ASCII. The pieces that it looks at may overlap.
JSONPLUG_ALWAYS_INLINE inline bool is_short_ascii(const char* text, std::size_t size) noexcept {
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

/// Copies a text of one to two pieces, which may overlap, and returns their bits together.
template <class Piece>
JSONPLUG_ALWAYS_INLINE inline Piece copy_ends(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - sizeof(Piece);
    const auto head = load<Piece>(text.data());
    const auto tail = load<Piece>(text.data() + last);
    store(out, head);
    store(out + last, tail);
    return head | tail;
}

/// As `is_short_ascii`, and it copies the text in any case.
JSONPLUG_ALWAYS_INLINE inline bool copy_short_ascii(char* out, std::string_view text) noexcept {
    if (text.size() >= 16) {
        return !has_top_bit(copy_ends<ByteVector>(out, text));
    }
    std::uint64_t bytes = 0;
    if (text.size() >= 8) {
        bytes = copy_ends<std::uint64_t>(out, text);
    } else if (text.size() >= 4) {
        bytes = copy_ends<std::uint32_t>(out, text);
    } else if (text.size() >= 2) {
        bytes = copy_ends<std::uint16_t>(out, text);
    } else if (!text.empty()) {
        bytes = copy_ends<std::uint8_t>(out, text);
    }
    return (bytes & top_bits) == 0;
}

/// Checks texts of more than 32 bytes, with vectors of 16 or 32 bytes. These pass by reference,
/// since a function that takes the larger ones by value would need other compiler flags.
template <class Vector> class LongText {
public:
    JSONPLUG_ALWAYS_INLINE static bool is_utf8(const char* text, std::size_t length) noexcept {
        const char* const end = text + length;
        const char* at = text;
        while (end - at > 128 && is_ascii(at, at + 32, at + 64, at + 96)) {
            at += 128;
        }
        if (end - at <= 128) {
            const char* const last = end - 32;
            const auto place = [&](std::ptrdiff_t offset) {
                return at + std::min(offset, last - at);
            };
            if (is_ascii(place(0), place(32), place(64), last)) {
                return true;
            }
        }
        if (length < sizeof(Vector) + 3) {
            return jsonplug_is_utf8(text, length);
        }
        // The first three bytes have nothing before them that could be loaded.
        std::size_t start = 0;
        while (at == text && start < 3) {
            const std::size_t size = character_size({text + start, length - start});
            if (size == 0) {
                return false;
            }
            start += size;
        }
        Vector faults{};
        for (at += start; end - at > std::ptrdiff_t{sizeof faults}; at += sizeof faults) {
            add_faults(faults, at);
        }
        add_faults(faults, end - sizeof faults);
        const auto from_end = [&](int count) { return static_cast<unsigned char>(end[-count]); };
        return !has_top_bit(faults) && from_end(1) < 0xC0 && from_end(2) < 0xE0 &&
               from_end(3) < 0xF0;
    }

private:
    JSONPLUG_ALWAYS_INLINE static void read(Vector& bytes, const char* at) noexcept {
        std::memcpy(&bytes, at, sizeof bytes);
    }

    /// Whether the 32 bytes at each of these places are ASCII.
    JSONPLUG_ALWAYS_INLINE static bool is_ascii(auto... places) noexcept {
        Vector all{};
        Vector next;
        for (std::size_t offset = 0; offset < 32; offset += sizeof all) {
            ((read(next, places + offset), all |= next), ...);
        }
        return !has_top_bit(all);
    }

    /// Sets the top bit of each byte that cannot follow the three bytes before it.
    JSONPLUG_ALWAYS_INLINE static void add_faults(Vector& faults, const char* at) noexcept {
        Vector now;
        Vector back1;
        Vector back2;
        Vector back3;
        read(now, at);
        read(back1, at - 1);
        read(back2, at - 2);
        read(back3, at - 3);
        // As signed numbers, bytes from 0x80 on keep their order, and their top bit tells them from
        // ASCII. So `bytes & (bytes > byte(x))` has it for those above x.
        constexpr auto byte = [](int value) { return static_cast<signed char>(value); };
        const Vector must_continue = (back1 & (back1 > byte(0xBF))) |
                                     (back2 & (back2 > byte(0xDF))) |
                                     (back3 & (back3 > byte(0xEF)));
        faults |= must_continue ^ (now < byte(0xC0));
        faults |= (now & (now > byte(0xF4))) | ((now & byte(0xFE)) == byte(0xC0));
        // After these leads, one part of the continuations is overlong, a surrogate or too high.
        faults |= back1 == (byte(0xE0) | ((now > byte(0x9F)) & 0x0D));
        faults |= back1 == (byte(0xF0) | ((now > byte(0x8F)) & 0x04));
    }
};

JSONPLUG_NOINLINE inline bool is_long_utf8_anywhere(const char* text, std::size_t size) noexcept {
    return LongText<ByteVector>::is_utf8(text, size);
}

#ifdef JSONPLUG_CHECKS_BY_AVX
JSONPLUG_NOINLINE
JSONPLUG_FOR_PROCESSOR("avx2") inline bool is_long_utf8_by_avx2(const char* text,
                                                                std::size_t size) noexcept {
    using WideBlock = signed char JSONPLUG_VECTOR_OF(32);
    return LongText<WideBlock>::is_utf8(text, size);
}
#endif

JSONPLUG_ALWAYS_INLINE inline bool is_long_utf8(const char* text, std::size_t size) noexcept {
#ifdef JSONPLUG_CHECKS_BY_AVX
    if (avx512::is_supported()) {
        return avx512::check<false>({text, size}, nullptr);
    }
    if (JSONPLUG_PROCESSOR_HAS("avx2")) [[likely]] {
        return is_long_utf8_by_avx2(text, size);
    }
#endif
    return is_long_utf8_anywhere(text, size);
}

JSONPLUG_ALWAYS_INLINE inline bool copy_long_utf8(char* out, std::string_view text) noexcept {
#ifdef JSONPLUG_CHECKS_BY_AVX
    if (avx512::is_supported()) {
        return avx512::check<true>(text, out);
    }
#endif
    std::memcpy(out, text.data(), text.size());
    return is_long_utf8(text.data(), text.size());
}

JSONPLUG_NOINLINE inline bool is_short_utf8(const char* text, std::size_t size) noexcept {
#ifdef JSONPLUG_CHECKS_BY_AVX
    if (avx512::is_supported()) {
        return avx512::check<false>({text, size}, nullptr);
    }
#endif
    return jsonplug_is_utf8(text, size);
}

} // namespace checking

/// Whether the text is valid UTF-8.
JSONPLUG_ALWAYS_INLINE inline bool is_utf8(std::string_view text) noexcept {
    if (text.size() > 32) {
        return checking::is_long_utf8(text.data(), text.size());
    }
    return checking::is_short_ascii(text.data(), text.size()) ||
           checking::is_short_utf8(text.data(), text.size());
}

/// These two are for a text of up to 32 bytes, where 32 can be read.
JSONPLUG_ALWAYS_INLINE inline bool is_padded_ascii(std::string_view text) noexcept {
    const char* const mask = checking::mask_of(text.size());
    return !checking::has_top_bit((vector_at(text.data()) & vector_at(mask)) |
                                  (vector_at(text.data() + 16) & vector_at(mask + 16)));
}
JSONPLUG_ALWAYS_INLINE inline bool is_padded_utf8(std::string_view text) noexcept {
    return is_padded_ascii(text) || checking::is_short_utf8(text.data(), text.size());
}

/// Writes bytes as they are.
JSONPLUG_ALWAYS_INLINE inline char* copy_bytes(char* out, std::string_view bytes) noexcept {
    const char* const first = bytes.data();
    const std::size_t size = bytes.size();
    // Two pieces of a fixed size, which may overlap, spare a short text the call.
    const auto copy_ends = [&](std::size_t piece) JSONPLUG_ALWAYS_INLINE {
        std::memcpy(out, first, piece);
        std::memcpy(out + size - piece, first + size - piece, piece);
    };
    if (size > 32) {
        std::memcpy(out, first, size);
    } else if (size >= 16) {
        copy_ends(16);
    } else if (size >= 8) {
        copy_ends(8);
    } else if (size >= 4) {
        copy_ends(4);
    } else if (size != 0) {
        copy_ends(1);
        out[size / 2] = first[size / 2];
    }
    return out + size;
}

/// What `put_utf8` may write past the text.
inline constexpr std::size_t utf8_spill = 64;

/// Writes a text as it is, and returns the position after it. Null if it is not UTF-8.
JSONPLUG_ALWAYS_INLINE inline char* put_utf8(char* out, std::string_view text) noexcept {
    const bool is_valid = text.size() > 32 ? checking::copy_long_utf8(out, text)
                                           : checking::copy_short_ascii(out, text) ||
                                                 checking::is_short_utf8(text.data(), text.size());
    return is_valid ? out + text.size() : nullptr;
}

/// Whether the first `size` of 32 readable bytes are the same at both places.
JSONPLUG_ALWAYS_INLINE inline bool has_same_start(const char* a, const char* b,
                                                  std::size_t size) noexcept {
    const char* const mask = checking::mask_of(size);
    const ByteVector first = (vector_at(a) ^ vector_at(b)) & vector_at(mask);
    if (size <= 16) [[likely]] {
        return !checking::has_top_bit(first != 0);
    }
    const ByteVector second = (vector_at(a + 16) ^ vector_at(b + 16)) & vector_at(mask + 16);
    return !checking::has_top_bit((first | second) != 0);
}

} // namespace jsonplug::codec
