#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace jsonplug::detail {

/// Sixteen bytes in a vector register. Every x86-64 and ARM64 processor has those, so core needs
/// no dispatch. The tests answer with one bit a byte, the first byte lowest.
class ByteBlock {
public:
    static constexpr std::size_t size = 16;

    explicit ByteBlock(const char* bytes) noexcept { std::memcpy(&bytes_, bytes, size); }

    /// From two halves.
    ByteBlock(std::uint64_t first, std::uint64_t second) noexcept
        : bytes_(reinterpret_cast<Bytes>(Words{first, second})) {}

    void store(char* bytes) const noexcept { std::memcpy(bytes, &bytes_, size); }

    /// Quotes, backslashes and control characters.
    std::uint32_t needing_escape() const noexcept {
        return high_bits(
            reinterpret_cast<Bytes>((bytes_ == '"') | (bytes_ == '\\') | (bytes_ < 0x20)));
    }

    /// Whether all of it is ASCII that needs no escape.
    bool is_plain() const noexcept {
        using Signed = signed char __attribute__((vector_size(size)));
        return high_bits(reinterpret_cast<Bytes>((bytes_ == '"') | (bytes_ == '\\') |
                                                 (reinterpret_cast<Signed>(bytes_) < 0x20))) == 0;
    }

    std::uint32_t equal_to(char c) const noexcept {
        return high_bits(reinterpret_cast<Bytes>(bytes_ == static_cast<unsigned char>(c)));
    }

    std::uint32_t digits() const noexcept {
        return high_bits(reinterpret_cast<Bytes>(bytes_ - '0' < 10));
    }

    /// Square brackets and braces, which differ in one bit.
    std::uint32_t brackets() const noexcept {
        const Bytes folded = bytes_ | 0x20;
        return high_bits(reinterpret_cast<Bytes>((folded == '{') | (folded == '}')));
    }

    std::uint32_t non_ascii() const noexcept { return high_bits(bytes_); }

private:
    using Bytes = unsigned char __attribute__((vector_size(size)));
    using Words = std::uint64_t __attribute__((vector_size(size)));

    static std::uint32_t high_bits(Bytes bytes) noexcept {
#ifdef __SSE2__
        return static_cast<std::uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(bytes)));
#else
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < size; ++i) {
            bits |= static_cast<std::uint32_t>(bytes[i] >> 7U) << i;
        }
        return bits;
#endif
    }

    Bytes bytes_;
};

} // namespace jsonplug::detail
