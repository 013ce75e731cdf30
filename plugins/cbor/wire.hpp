#pragma once

#include <jsonplug/sdk/format/codec.hpp>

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
    uuid = 37,
};

/// Converting a big number takes quadratic time, so its size has a limit.
inline constexpr std::size_t most_big_number_bytes = 1024;

/// The decimal form of the big number n in these bytes, or of -1 - n. It is not zero.
std::string digits_of_big_number(std::string_view bytes, bool is_negative);
/// The reverse.
std::string bytes_of_big_number(std::string_view digits);

} // namespace jsonplug::cbor
