#pragma once

#include <jsonplug/codec/extensions.h>

#if defined(JSONPLUG_ASKS_PROCESSOR) && defined(__x86_64__)
#define JSONPLUG_CHECKS_BY_AVX

#include <immintrin.h>

#include <array>
#include <cstdint>
#include <string_view>

// The check of UTF-8 on processors whose loads can stop at any byte, so that a text's end needs no
// code of its own.
namespace jsonplug::codec::checking::avx512 {

#define JSONPLUG_AVX512 JSONPLUG_FOR_PROCESSOR("avx512bw,avx512vbmi,bmi2")

inline bool is_supported() noexcept {
    return JSONPLUG_PROCESSOR_HAS("avx512vbmi");
}

/// For each byte from 0xC0 on, the range of the one after it. Only these rule out what is
/// overlong, a surrogate or too high.
struct SecondBytes {
    alignas(64) std::array<std::uint8_t, 64> lowest{};
    alignas(64) std::array<std::uint8_t, 64> highest{};
};

inline constexpr SecondBytes second_bytes = [] {
    SecondBytes table;
    for (unsigned lead = 0xC2; lead <= 0xF4; ++lead) {
        table.lowest[lead % 64] = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        table.highest[lead % 64] = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    }
    return table;
}();

/// The bytes that are at least `lowest`.
JSONPLUG_ALWAYS_INLINE JSONPLUG_AVX512 inline std::uint64_t from(unsigned lowest,
                                                                 __m512i bytes) noexcept {
    return _mm512_cmpge_epu8_mask(bytes, _mm512_set1_epi8(static_cast<char>(lowest)));
}

/// The bytes of `now` that cannot follow the three before them.
JSONPLUG_ALWAYS_INLINE JSONPLUG_AVX512 inline std::uint64_t faults_in(__m512i now,
                                                                      __m512i previous) noexcept {
    // Byte shifts work within lanes of 16 bytes.
    const __m512i back16 = _mm512_maskz_alignr_epi64(0xFF, now, previous, 6);
    const __m512i back1 = _mm512_alignr_epi8(now, back16, 15);
    const std::uint64_t is_second = from(0xC0, back1);
    const std::uint64_t must_continue = is_second |
                                        from(0xE0, _mm512_alignr_epi8(now, back16, 14)) |
                                        from(0xF0, _mm512_alignr_epi8(now, back16, 13));
    const std::uint64_t continues = _mm512_cmplt_epi8_mask(now, _mm512_set1_epi8(-64));
    const __m512i lowest = _mm512_mask_permutexvar_epi8(
        now, is_second, back1, _mm512_load_si512(second_bytes.lowest.data()));
    const __m512i highest = _mm512_mask_permutexvar_epi8(
        now, is_second, back1, _mm512_load_si512(second_bytes.highest.data()));
    return (must_continue ^ continues) |
           _mm512_cmpneq_epi8_mask(now, _mm512_min_epu8(_mm512_max_epu8(now, lowest), highest));
}

/// Whether the text is UTF-8. If `Copies`, it is also stored at `out`, with up to 64 more bytes.
template <bool Copies>
JSONPLUG_NOINLINE JSONPLUG_AVX512 bool check(std::string_view text,
                                             [[maybe_unused]] char* out) noexcept {
    __m512i previous = _mm512_setzero_si512();
    std::uint64_t non_ascii = 0;
    std::uint64_t faults = 0;
    for (std::size_t done = 0;; done += 64) {
        // The last block ends in at least one zero, which shows up a character that is cut short.
        const std::size_t left = text.size() - done;
        const __m512i now =
            left >= 64 ? _mm512_loadu_si512(text.data() + done)
                       : _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, static_cast<unsigned>(left)),
                                                 text.data() + done);
        if constexpr (Copies) {
            _mm512_storeu_si512(out + done, now);
        }
        non_ascii |= _mm512_movepi8_mask(now);
        if (non_ascii != 0) {
            faults |= faults_in(now, previous);
        }
        if (left < 64) {
            return faults == 0;
        }
        previous = now;
    }
}

#undef JSONPLUG_AVX512

} // namespace jsonplug::codec::checking::avx512

#endif
