#pragma once

#include <jsonplug/sdk/format/codec.hpp>

// The numbers of the MessagePack specification.
namespace jsonplug::msgpack_plugin {

using sdk::format::Item;

/// An item's first byte. A "short" one has a count in its lower bits. One with a size in its name
/// is the first of a row, in which the size doubles.
enum Lead : unsigned {
    short_map = 0x80,
    short_array = 0x90,
    short_string = 0xA0,
    nil = 0xC0,
    false_value = 0xC2,
    true_value = 0xC3,
    binary8 = 0xC4,
    extension8 = 0xC7,
    single = 0xCA,
    double_real = 0xCB,
    unsigned8 = 0xCC,
    signed8 = 0xD0,
    fixed_extension1 = 0xD4,
    string8 = 0xD9,
    array16 = 0xDC,
    map16 = 0xDE,
    small_negative = 0xE0,
};

/// The type of the extension for times, -1.
inline constexpr unsigned timestamp = 0xFF;
/// In a timestamp of eight bytes, the nanoseconds stand above this many bits of seconds.
inline constexpr unsigned second_bits = 34;

} // namespace jsonplug::msgpack_plugin
