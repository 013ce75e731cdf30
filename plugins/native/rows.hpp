#pragma once

#include <jsonplug/codec/extensions.h>

#include <array>
#include <cstdint>

namespace jsonplug::native {

struct alignas(64) Row {
    std::array<std::uint8_t, 64> bytes;
};

/// The constants of the vector code. They are defined out of the compiler's sight, so that each is
/// a memory operand: GCC would build them anew, in three instructions, after every call.
struct Rows {
    Row quote;
    Row backslash;
    Row space;
    Row two;
    Row after_space;
    Row last_control;
    Row lower_nibble;
    Row top_bit;
    /// Less these, only the leads of three or four bytes keep their top bit.
    Row three_byte_lead;
    Row four_byte_lead;

    Row zero_digit;
    Row nine;
    /// From byte N on, the shuffle that moves the first N of 16 bytes to the end.
    Row right_alignment;
    /// Pairs of 16-bit weights that join neighbouring groups of digits.
    Row join_ones;
    Row join_twos;
    Row join_fours;

    /// Reciprocals in fixed point, and 2^width less each divisor, to split numbers into digits.
    Row over_10000;
    Row over_100;
    Row over_10;
    Row lift_10000;
    Row lift_100;
    Row lift_10;
    /// From byte N on, the shuffle that reverses 16 bytes and then drops the first N.
    Row reversal;

    // Tables by nibble, in each 16 bytes.
    Row white_space;
    Row upper_of_previous;
    Row lower_of_previous;
    Row upper_of_current;
};

JSONPLUG_LOCAL extern const Rows rows;

} // namespace jsonplug::native
