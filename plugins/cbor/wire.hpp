#pragma once

#include <jsonplug/sdk/format/codec.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

// The numbers of RFC 8949.
namespace jsonplug::cbor {

using sdk::format::Item;

/// The upper three bits of an item's first byte. The lower five are its "information".
enum Major : unsigned {
    natural = 0x00,
    negative = 0x20,
    byte_string = 0x40,
    text_string = 0x60,
    array = 0x80,
    map = 0xA0,
    tag = 0xC0,
};

/// Below this, the information is the argument itself. From here on 1, 2, 4 or 8 bytes follow.
inline constexpr unsigned one_byte_follows = 24;
inline constexpr unsigned eight_bytes_follow = 27;
inline constexpr unsigned indefinite = 31;

enum Lead : unsigned {
    false_value = 0xF4,
    true_value = 0xF5,
    null_value = 0xF6,
    undefined = 0xF7,
    half = 0xF9,
    single = 0xFA,
    double_real = 0xFB,
    stop_code = 0xFF,
};

enum Tag : std::uint64_t {
    time_text = 0,
    epoch_time = 1,
    big_natural = 2,
    big_negative = 3,
    decimal_fraction = 4,
    uuid = 37,
    /// It stands at the start of a file.
    self_described = 55799,
};

/// Tags that say how their content might be shown or used, and leave its value as it is. Each
/// becomes a mark: its place here, from 1.
inline constexpr std::array<std::uint64_t, 10> harmless_tags{
    21,   22, 23,     // bytes, and the encoding that they would like as text
    24,               // bytes that hold CBOR
    32,   33, 34, 36, // a text that is a URI, base64url, base64 or a MIME message
    258,              // an array that is a set
    1004,             // a text that is a date
};
/// In the stead of such a place: this null was `undefined`.
inline constexpr std::uint8_t undefined_mark = harmless_tags.size() + 1;
/// A bit beside either.
inline constexpr std::uint8_t self_described_mark = 0x10;
/// For any longer row of harmless tags, which cannot be written again.
inline constexpr std::uint8_t crowded_mark = 0x1F;

/// Converting a big number takes quadratic time, so its size has a limit.
inline constexpr std::size_t most_big_number_bytes = 1024;

/// Gives `digits` the decimal form of the big number n in these bytes, or of -1 - n. It is not
/// zero.
void spell_big_number(std::string_view bytes, bool is_negative, std::string& digits);

using BigNumberRoom = std::array<char, most_big_number_bytes>;
/// The reverse, from a coefficient's digits and without zeros in front. Nothing if it is too large.
std::optional<std::string_view> bytes_of_big_number(const sdk::format::ExactNumber& number,
                                                    BigNumberRoom& room) noexcept;

/// Makes an integer's digits those of the JSON number that it is times a power of ten.
void scale_digits(std::string& digits, std::int64_t scale);

} // namespace jsonplug::cbor
