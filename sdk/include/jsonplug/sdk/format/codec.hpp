#pragma once

#include <jsonplug/codec/exact_number.hpp>
#include <jsonplug/codec/item.hpp>
#include <jsonplug/codec/utf8_check.hpp>

#include <bit>
#include <concepts>
#include <cstring>
#include <string_view>

// What a format's author writes: one decoder and one encoder. The SDK uses them both for the
// events and for its plan reader and writer. Positions travel by value, to stay in registers.
namespace jsonplug::sdk::format {

using codec::ExactNumber;
using codec::Item;
using codec::KeyDigits;

/// The base of a decoder whose items follow each other in the input. The decoder adds:
///
///     /// Decodes the item at `at`, and returns `take(item, position after it)`. For malformed
///     /// input the item is Item::fault. Mark it `JSONPLUG_ALWAYS_INLINE`: each caller wants one
///     /// kind of item, and the compiler then drops the code for the others.
///     template <class Take> At read(At at, Take take);
///
/// Any position may be read again. An item's text must last until the next one is read.
///
/// A decoder that gives Item::uncounted arrays or objects also has the first two of these, and one
/// whose keys are no ordinary items has the third.
///
///     bool ends(At at);                 // whether the open container has nothing more
///     At leave(At end, At container);   // the position after it
///     template <class Take> At read_key(At at, Take take);
///
/// A decoder with positions of another type has that as `At`, and its own `start` and `offset`.
/// The type must be made from and compared with `nullptr`.
class Decoder {
public:
    using At = const char*;

    /// The position of a document's first item.
    At start(std::string_view input) noexcept {
        first_ = input.data();
        end_ = first_ + input.size();
        return first_;
    }

    /// The number of bytes before `at`.
    std::size_t offset(At at) const noexcept { return static_cast<std::size_t>(at - first_); }

    /// The number of bytes from `at` to the end of the input.
    std::size_t left(At at) const noexcept { return static_cast<std::size_t>(end_ - at); }

private:
    At first_ = nullptr;
    At end_ = nullptr;
};

/// The base of an encoder, which adds:
///
///     /// Writes an item at `out`, where there is room for `item_room` bytes and the item's
///     /// text. Returns the position after it, or `refuse(...)`. Mark it to be inlined too.
///     char* write(char* out, const Item& item);
///
/// If a text ends in its own bytes, this optional short cut lets the SDK copy and check them at
/// once.
///
///     char* start_text(char* out, std::size_t size) noexcept;   // all before those bytes
///
/// An item must give the same bytes wherever it stands: a key may be encoded to compare it with the
/// input, and the start of an array or object again when its count is known. An encoder that
/// needs more context keeps the document by itself, and has these as well:
///
///     void start();
///     char* write_key(char* out, const Item& key) noexcept;
///     std::string_view finish();   // the document
///
/// A decoder that gives marks has this in its encoder. It is called before the item, with any
/// format's marks, and passes over those of others.
///
///     char* write_mark(char* out, std::uint8_t mark);
class Encoder {
public:
    /// The most bytes that `write` may use for an item, apart from its text.
    static constexpr std::size_t item_room = 32;

    /// As jsonplug_format.forms. An encoder hides it with its own.
    static constexpr std::uint32_t forms = 0;
    /// Whether a Document keeps the decoder's foreign values. `write` then gets one as a foreign
    /// item whose text is the input from its position to the next.
    static constexpr bool keeps_own_values = false;

    /// `kind` is a JSONPLUG_REFUSAL_x. Core adds the item's path to the reason, which must last.
    std::nullptr_t refuse(std::uint32_t kind, const char* reason) noexcept {
        refusal_kind = kind;
        refusal_reason = reason;
        return nullptr;
    }

    /// What `refuse` was given last.
    std::uint32_t refusal_kind = 0;
    const char* refusal_reason = "";
};

/// An encoder that keeps the document in a buffer of its own.
template <class Encoder>
concept KeepsDocument = requires(Encoder& encoder) { encoder.finish(); };

/// An encoder that lets the SDK copy the bytes of a text.
template <class Encoder>
concept StartsTexts = requires(Encoder& encoder, char* out) {
    { encoder.start_text(out, std::size_t{}) } noexcept;
};

/// A decoder whose containers may have an end mark in place of a count.
template <class Decoder>
concept HasUncounted = requires(Decoder& decoder, typename Decoder::At at) { decoder.ends(at); };

/// The bits of `forms`.
inline constexpr std::uint32_t takes_bytes = 1U << JSONPLUG_FORM_BYTES;
inline constexpr std::uint32_t takes_uuids = 1U << JSONPLUG_FORM_UUID;
inline constexpr std::uint32_t takes_object_ids = 1U << JSONPLUG_FORM_OBJECT_ID;
inline constexpr std::uint32_t takes_times = 1U << JSONPLUG_FORM_TIME;
inline constexpr std::uint32_t takes_decimals = 1U << JSONPLUG_FORM_DECIMAL;
inline constexpr std::uint32_t takes_non_finite = 1U << JSONPLUG_FORM_NON_FINITE;

namespace detail {

template <std::unsigned_integral Word> Word swap_to_big_endian(Word word) noexcept {
    if constexpr (std::endian::native == std::endian::big || sizeof word == 1) {
        return word;
    } else {
        return extensions::byte_swapped(word);
    }
}

} // namespace detail

/// The big-endian number at `at`.
template <std::unsigned_integral Word> Word load(const char* at) noexcept {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    return detail::swap_to_big_endian(word);
}

/// The big-endian number of 1 to 8 bytes at `at`, where `readable` bytes may be read. It seldom
/// branches, since the sizes of a document's numbers are hard to predict.
JSONPLUG_ALWAYS_INLINE inline std::uint64_t load(const char* at, std::size_t size,
                                                 std::size_t readable) noexcept {
    if (readable >= 8) [[likely]] {
        return load<std::uint64_t>(at) >> (64 - 8 * size);
    }
    std::uint64_t number = 0;
    for (const char byte : std::string_view(at, size)) {
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

/// Writes a big-endian number, and returns the position after it.
template <std::unsigned_integral Word> char* put(char* out, Word word) noexcept {
    word = detail::swap_to_big_endian(word);
    std::memcpy(out, &word, sizeof word);
    return out + sizeof word;
}

/// Writes one byte.
JSONPLUG_ALWAYS_INLINE inline char* put_byte(char* out, std::uint64_t byte) noexcept {
    return put(out, static_cast<std::uint8_t>(byte));
}

/// Writes the lowest `1 << size_log` bytes of a number. It uses eight bytes of room.
JSONPLUG_ALWAYS_INLINE inline char* put(char* out, std::uint64_t number,
                                        unsigned size_log) noexcept {
    put(out, number << (64 - (8U << size_log)));
    return out + (1U << size_log);
}

/// 0, 1, 2 or 3 for a number that needs 1, 2, 4 or 8 bytes.
JSONPLUG_ALWAYS_INLINE inline unsigned size_log_of(std::uint64_t number) noexcept {
    const auto highest_byte = static_cast<unsigned>(63 - std::countl_zero(number | 1U)) / 8;
    return 0b11'11'11'11'10'10'01'00U >> (2 * highest_byte) & 3U;
}

/// `a` if the condition holds, else `b`. Unlike `?:`, compilers do not make a branch of it.
JSONPLUG_ALWAYS_INLINE inline std::uint64_t choose(bool condition, std::uint64_t a,
                                                   std::uint64_t b) noexcept {
    return b ^ ((a ^ b) & (0 - std::uint64_t{condition}));
}

/// Writes bytes as they are.
JSONPLUG_ALWAYS_INLINE inline char* put(char* out, std::string_view bytes) noexcept {
    return codec::copy_bytes(out, bytes);
}

} // namespace jsonplug::sdk::format
