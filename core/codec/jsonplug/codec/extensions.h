/* Every extension of GCC and clang that jsonplug uses, each with a fallback in the standard
 * language. Another compiler gets the fallbacks, and so does JSONPLUG_NO_EXTENSIONS. */
#ifndef JSONPLUG_CODEC_EXTENSIONS_H
#define JSONPLUG_CODEC_EXTENSIONS_H

#if defined(__GNUC__) && !defined(JSONPLUG_NO_EXTENSIONS)
#define JSONPLUG_HAS_EXTENSIONS
#endif

/* Symbols. JSONPLUG_API marks what applications link to, since core hides the rest. JSONPLUG_LOCAL
 * marks data that each program and shared library must have for itself: the dynamic linker would
 * otherwise merge that of two unrelated types with one name, even under RTLD_LOCAL. */
#if defined(JSONPLUG_HAS_EXTENSIONS) && !defined(_WIN32)
#define JSONPLUG_VISIBLE __attribute__((visibility("default")))
#define JSONPLUG_LOCAL __attribute__((visibility("hidden")))
#else
#define JSONPLUG_VISIBLE
#define JSONPLUG_LOCAL
#endif
/* A program needs no dllimport to call core, and with it a function's address is no constant. */
#ifdef JSONPLUG_BUILDING_DLL
#define JSONPLUG_API __declspec(dllexport)
#else
#define JSONPLUG_API JSONPLUG_VISIBLE
#endif

/* Inlining. Without optimisation it would only make compiling slow, and stack frames huge. */
#if defined(JSONPLUG_HAS_EXTENSIONS) && defined(__OPTIMIZE__)
#define JSONPLUG_ALWAYS_INLINE __attribute__((always_inline))
#define JSONPLUG_NOINLINE __attribute__((noinline))
#define JSONPLUG_COLD __attribute__((cold))
#define JSONPLUG_FLATTEN __attribute__((flatten))
#else
#define JSONPLUG_ALWAYS_INLINE
#define JSONPLUG_NOINLINE
#define JSONPLUG_COLD
#define JSONPLUG_FLATTEN
#endif

/* Instructions that only some processors have. Code that uses them stands under
 * JSONPLUG_ASKS_PROCESSOR, beside code that runs anywhere. */
#if defined(JSONPLUG_HAS_EXTENSIONS) && (defined(__x86_64__) || defined(__i386__))
#define JSONPLUG_ASKS_PROCESSOR
#define JSONPLUG_PROCESSOR_HAS(feature) (__builtin_cpu_supports(feature) != 0)
/* Before that, in code that a static initialiser may call. */
#define JSONPLUG_EXAMINE_PROCESSOR() __builtin_cpu_init()
#define JSONPLUG_FOR_PROCESSOR(features) __attribute__((target(features)))
#endif

#ifdef __cplusplus

#include <bit>
#include <cstddef>
#include <cstdint>

#ifdef JSONPLUG_HAS_EXTENSIONS

/// The function that it stands in, with its template arguments spelt out.
#define JSONPLUG_SIGNATURE __PRETTY_FUNCTION__
/// Makes a static object before those without this mark.
#define JSONPLUG_MADE_EARLY __attribute__((init_priority(101)))
/// Changes the symbols that mention a type.
#define JSONPLUG_ABI_TAG(tag) __attribute__((abi_tag(tag)))
/// Makes a type a vector with operators. codec/vectors.hpp has a class for other compilers.
#define JSONPLUG_VECTOR_OF(bytes) __attribute__((vector_size(bytes)))
/// Only the end of a thread on Windows needs this, and no standard way leads there.
#define JSONPLUG_KEPT_IN_SECTION(name) __attribute__((used, section(name)))

// Between these stands code that probes a user's types in ways that compilers warn about.
#ifdef __clang__
#define JSONPLUG_ALLOW_PLAIN_FRIENDS
#else
#define JSONPLUG_ALLOW_PLAIN_FRIENDS _Pragma("GCC diagnostic ignored \"-Wnon-template-friend\"")
#endif
// clang-format off
#define JSONPLUG_BEGIN_QUIET                                                                       \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wconversion\"")                                             \
    _Pragma("GCC diagnostic ignored \"-Wmissing-braces\"")                                         \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    _Pragma("GCC diagnostic ignored \"-Wold-style-cast\"")                                         \
    _Pragma("GCC diagnostic ignored \"-Wunused-function\"")                                        \
    JSONPLUG_ALLOW_PLAIN_FRIENDS
// clang-format on
#define JSONPLUG_END_QUIET _Pragma("GCC diagnostic pop")

namespace jsonplug::extensions {

[[noreturn]] JSONPLUG_ALWAYS_INLINE inline void unreachable() noexcept {
    __builtin_unreachable();
}

/// Keeps the compiler from making a conditional move of the branch that this stands in.
JSONPLUG_ALWAYS_INLINE inline void keep_branch() noexcept {
    asm volatile("");
}

/// These two are for words that are not zero, and so need no branch on any processor.
JSONPLUG_ALWAYS_INLINE inline unsigned lowest_bit(std::uint64_t word) noexcept {
    return static_cast<unsigned>(__builtin_ctzll(word));
}
JSONPLUG_ALWAYS_INLINE inline unsigned leading_zeros(std::uint64_t word) noexcept {
    return static_cast<unsigned>(__builtin_clzll(word));
}

template <class Word> JSONPLUG_ALWAYS_INLINE inline Word byte_swapped(Word word) noexcept {
    if constexpr (sizeof word == 2) {
        return __builtin_bswap16(word);
    } else if constexpr (sizeof word == 4) {
        return __builtin_bswap32(word);
    } else {
        return __builtin_bswap64(word);
    }
}

/// Sets `value` to `value * factor + addend`. False if that overflows. The factor is positive.
template <class Integer>
JSONPLUG_ALWAYS_INLINE inline bool multiply_add(Integer& value, Integer factor,
                                                Integer addend) noexcept {
    return !__builtin_mul_overflow(value, factor, &value) &&
           !__builtin_add_overflow(value, addend, &value);
}

} // namespace jsonplug::extensions

#else

#include <cstdlib>
#include <limits>
#include <source_location>

#define JSONPLUG_SIGNATURE std::source_location::current().function_name()
#define JSONPLUG_MADE_EARLY
#define JSONPLUG_ABI_TAG(tag)
#define JSONPLUG_BEGIN_QUIET
#define JSONPLUG_END_QUIET

namespace jsonplug::extensions {

[[noreturn]] inline void unreachable() noexcept {
    std::abort();
}

inline void keep_branch() noexcept {}

inline unsigned lowest_bit(std::uint64_t word) noexcept {
    return static_cast<unsigned>(std::countr_zero(word));
}
inline unsigned leading_zeros(std::uint64_t word) noexcept {
    return static_cast<unsigned>(std::countl_zero(word));
}

template <class Word> Word byte_swapped(Word word) noexcept {
    std::uint64_t swapped = 0;
    for (std::size_t i = 0; i < sizeof word; ++i) {
        swapped = swapped << 8U | (std::uint64_t{word} >> (8 * i) & 0xFFU);
    }
    return static_cast<Word>(swapped);
}

template <class Integer>
bool multiply_add(Integer& value, Integer factor, Integer addend) noexcept {
    constexpr Integer least = (std::numeric_limits<Integer>::min)();
    constexpr Integer most = (std::numeric_limits<Integer>::max)();
    if (value < least / factor || value > most / factor) {
        return false;
    }
    value *= factor;
    if (addend > 0 ? value > most - addend : value < least - addend) {
        return false;
    }
    value += addend;
    return true;
}

} // namespace jsonplug::extensions

#endif

namespace jsonplug::detail {
#if defined(JSONPLUG_HAS_EXTENSIONS) && defined(__SIZEOF_INT128__)
#define JSONPLUG_HAS_INT128
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;
#else
struct Int128;
struct Uint128;
#endif
} // namespace jsonplug::detail

#endif
#endif
