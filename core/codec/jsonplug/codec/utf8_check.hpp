#pragma once

#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/codec/utf8.hpp>
#include <jsonplug/codec/utf8_avx512.hpp>

#include <cstdint>
#include <cstring>
#include <string_view>

// The check of UTF-8 for texts whose size is known. It reads no byte outside the text, and a test
// holds it equal to jsonplug_is_utf8.
namespace jsonplug::codec {
namespace checking {

/// Every x86-64 and ARM64 processor has vectors of this size.
using Block = signed char __attribute__((vector_size(16)));

inline constexpr std::uint64_t top_bits = 0x8080'8080'8080'8080;

template <class Vector>
[[gnu::always_inline]] inline bool has_top_bit(const Vector& bytes) noexcept {
    const char* const first = reinterpret_cast<const char*>(&bytes);
#ifdef __x86_64__
    return _mm_movemask_epi8(load<__m128i>(first) | load<__m128i>(first + sizeof bytes - 16)) != 0;
#else
    using Words = std::uint64_t __attribute__((vector_size(16)));
    const Words words = load<Words>(first) | load<Words>(first + sizeof bytes - 16);
    return ((words[0] | words[1]) & top_bits) != 0;
#endif
}

/// 32 bytes, of which the first `size` have all bits set and the rest none.
inline const char* mask_of(std::size_t size) noexcept {
    alignas(64) static constexpr std::int64_t ones_then_zeros[8] = {-1, -1, -1, -1};
    return reinterpret_cast<const char*>(ones_then_zeros) + 32 - size;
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

/// Copies a text of one to two pieces, which may overlap, and answers their bits together.
template <class Piece>
[[gnu::always_inline]] inline Piece copy_ends(char* out, std::string_view text) noexcept {
    const std::size_t last = text.size() - sizeof(Piece);
    const auto head = load<Piece>(text.data());
    const auto tail = load<Piece>(text.data() + last);
    store(out, head);
    store(out + last, tail);
    return head | tail;
}

/// As `is_short_ascii`, and it copies the text in any case.
[[gnu::always_inline]] inline bool copy_short_ascii(char* out, std::string_view text) noexcept {
    if (text.size() >= 16) {
        return !has_top_bit(copy_ends<Block>(out, text));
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
    [[gnu::always_inline]] static bool is_utf8(const char* text, std::size_t length) noexcept {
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
    [[gnu::always_inline]] static void read(Vector& bytes, const char* at) noexcept {
        std::memcpy(&bytes, at, sizeof bytes);
    }

    /// Whether the 32 bytes at each of these places are ASCII.
    [[gnu::always_inline]] static bool is_ascii(auto... places) noexcept {
        Vector all{};
        Vector next;
        for (std::size_t offset = 0; offset < 32; offset += sizeof all) {
            ((read(next, places + offset), all |= next), ...);
        }
        return !has_top_bit(all);
    }

    /// Sets the top bit of each byte that cannot follow the three bytes before it.
    [[gnu::always_inline]] static void add_faults(Vector& faults, const char* at) noexcept {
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

[[gnu::noinline]] inline bool is_long_utf8_anywhere(const char* text, std::size_t size) noexcept {
    return LongText<Block>::is_utf8(text, size);
}

#ifdef __x86_64__
[[gnu::noinline, gnu::target("avx2")]] inline bool is_long_utf8_by_avx2(const char* text,
                                                                        std::size_t size) noexcept {
    using WideBlock = signed char __attribute__((vector_size(32)));
    return LongText<WideBlock>::is_utf8(text, size);
}
#endif

[[gnu::always_inline]] inline bool is_long_utf8(const char* text, std::size_t size) noexcept {
#ifdef __x86_64__
    if (avx512::is_supported()) {
        return avx512::check<false>({text, size}, nullptr);
    }
    if (__builtin_cpu_supports("avx2")) [[likely]] {
        return is_long_utf8_by_avx2(text, size);
    }
#endif
    return is_long_utf8_anywhere(text, size);
}

[[gnu::always_inline]] inline bool copy_long_utf8(char* out, std::string_view text) noexcept {
#ifdef __x86_64__
    if (avx512::is_supported()) {
        return avx512::check<true>(text, out);
    }
#endif
    std::memcpy(out, text.data(), text.size());
    return is_long_utf8(text.data(), text.size());
}

[[gnu::noinline]] inline bool is_short_utf8(const char* text, std::size_t size) noexcept {
#ifdef __x86_64__
    if (avx512::is_supported()) {
        return avx512::check<false>({text, size}, nullptr);
    }
#endif
    return jsonplug_is_utf8(text, size);
}

} // namespace checking

/// Whether the text is valid UTF-8.
[[gnu::always_inline]] inline bool is_utf8(std::string_view text) noexcept {
    if (text.size() > 32) {
        return checking::is_long_utf8(text.data(), text.size());
    }
    return checking::is_short_ascii(text.data(), text.size()) ||
           checking::is_short_utf8(text.data(), text.size());
}

/// The same for a text of up to 32 bytes, where 32 can be read.
[[gnu::always_inline]] inline bool is_padded_utf8(std::string_view text) noexcept {
    const auto block = load<checking::Block>;
    const char* const mask = checking::mask_of(text.size());
    return !checking::has_top_bit((block(text.data()) & block(mask)) |
                                  (block(text.data() + 16) & block(mask + 16))) ||
           checking::is_short_utf8(text.data(), text.size());
}

/// Writes bytes as they are.
[[gnu::always_inline]] inline char* copy_bytes(char* out, std::string_view bytes) noexcept {
    const char* const first = bytes.data();
    const std::size_t size = bytes.size();
    // Two pieces of a fixed size, which may overlap, spare a short text the call.
    const auto copy_ends = [&](std::size_t piece) __attribute__((always_inline)) {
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

/// Writes a text as it is, and answers the position after it. Null if it is not UTF-8.
[[gnu::always_inline]] inline char* put_utf8(char* out, std::string_view text) noexcept {
    const bool is_valid = text.size() > 32 ? checking::copy_long_utf8(out, text)
                                           : checking::copy_short_ascii(out, text) ||
                                                 checking::is_short_utf8(text.data(), text.size());
    return is_valid ? out + text.size() : nullptr;
}

/// Whether the first `size` of 32 readable bytes are the same at both places.
[[gnu::always_inline]] inline bool has_same_start(const char* a, const char* b,
                                                  std::size_t size) noexcept {
    const auto block = load<checking::Block>;
    const char* const mask = checking::mask_of(size);
    const checking::Block differences = ((block(a) ^ block(b)) & block(mask)) |
                                        ((block(a + 16) ^ block(b + 16)) & block(mask + 16));
    return !checking::has_top_bit(differences != 0);
}

} // namespace jsonplug::codec
