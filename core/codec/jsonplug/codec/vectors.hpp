#pragma once

#include <jsonplug/codec/extensions.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(JSONPLUG_HAS_EXTENSIONS) && defined(__SSE2__)
#include <emmintrin.h>
#endif

// Sixteen signed bytes at a time. Every x86-64 and ARM64 processor has registers of that size. A
// comparison gives -1 in each byte where it holds, and a single byte stands for sixteen equal ones.
namespace jsonplug::codec {

#ifdef JSONPLUG_HAS_EXTENSIONS

using ByteVector = signed char JSONPLUG_VECTOR_OF(16);

JSONPLUG_ALWAYS_INLINE inline ByteVector vector_of(std::uint64_t first,
                                                   std::uint64_t second) noexcept {
    using Words = std::uint64_t JSONPLUG_VECTOR_OF(16);
    return reinterpret_cast<ByteVector>(Words{first, second});
}

#else

class ByteVector {
public:
    ByteVector() = default;
    ByteVector(int byte) noexcept { bytes_.fill(static_cast<signed char>(byte)); }

    signed char operator[](std::size_t i) const noexcept { return bytes_[i]; }
    ByteVector& operator|=(ByteVector other) noexcept { return *this = *this | other; }
    ByteVector operator~() const noexcept { return *this ^ -1; }

    friend ByteVector operator|(ByteVector a, ByteVector b) noexcept {
        return a.with(b, [](int x, int y) { return x | y; });
    }
    friend ByteVector operator&(ByteVector a, ByteVector b) noexcept {
        return a.with(b, [](int x, int y) { return x & y; });
    }
    friend ByteVector operator^(ByteVector a, ByteVector b) noexcept {
        return a.with(b, [](int x, int y) { return x ^ y; });
    }
    friend ByteVector operator==(ByteVector a, ByteVector b) noexcept {
        return a.with(b, [](int x, int y) { return x == y ? -1 : 0; });
    }
    friend ByteVector operator<(ByteVector a, ByteVector b) noexcept {
        return a.with(b, [](int x, int y) { return x < y ? -1 : 0; });
    }
    friend ByteVector operator!=(ByteVector a, ByteVector b) noexcept { return ~(a == b); }
    friend ByteVector operator>(ByteVector a, ByteVector b) noexcept { return b < a; }

private:
    template <class Operation> ByteVector with(ByteVector other, Operation operation) noexcept {
        for (std::size_t i = 0; i < bytes_.size(); ++i) {
            other.bytes_[i] = static_cast<signed char>(operation(bytes_[i], other.bytes_[i]));
        }
        return other;
    }

    std::array<signed char, 16> bytes_;
};

inline ByteVector vector_of(std::uint64_t first, std::uint64_t second) noexcept {
    return std::bit_cast<ByteVector>(std::array{first, second});
}

#endif

JSONPLUG_ALWAYS_INLINE inline ByteVector vector_at(const char* bytes) noexcept {
    ByteVector vector;
    std::memcpy(&vector, bytes, sizeof vector);
    return vector;
}

/// The top bit of each byte, that of the first byte lowest.
JSONPLUG_ALWAYS_INLINE inline std::uint32_t top_bits_of(ByteVector bytes) noexcept {
#if defined(JSONPLUG_HAS_EXTENSIONS) && defined(__SSE2__)
    return static_cast<std::uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(bytes)));
#else
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < sizeof bytes; ++i) {
        bits |= (bytes[i] < 0 ? 1U : 0U) << i;
    }
    return bits;
#endif
}

} // namespace jsonplug::codec
