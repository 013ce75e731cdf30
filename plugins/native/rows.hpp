#pragma once

#include <array>
#include <cstdint>

namespace jsonplug::native {

struct alignas(32) Row {
    std::array<std::uint8_t, 32> bytes;
};

/// The constants of the vector code. They are defined out of the compiler's sight, so that each is
/// a memory operand: GCC would build them anew, in three instructions, after every call.
struct Rows {
    Row quote;
    Row backslash;
    Row space;
    Row last_control;
    Row lower_nibble;
    Row top_bit;
    /// Less these, only the leads of three or four bytes keep their top bit.
    Row three_byte_lead;
    Row four_byte_lead;

    // Tables by nibble, in both halves.
    Row white_space;
    Row upper_of_previous;
    Row lower_of_previous;
    Row upper_of_current;
};

[[gnu::visibility("hidden")]] extern const Rows rows;

} // namespace jsonplug::native
