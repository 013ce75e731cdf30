#pragma once

#include <array>
#include <cstdint>

// The check of Keiser and Lemire, "Validating UTF-8 in less than one instruction per byte". Every
// fault shows in three nibbles: both of one byte, and the upper one of the next. Each fault has a
// bit, and each nibble a table; a bit that all three look-ups have set is a fault.
namespace jsonplug::native::utf8 {

struct Nibbles {
    unsigned first;
    unsigned last;
};

struct Fault {
    std::uint8_t bit;
    std::array<Nibbles, 3> nibbles;
};

/// No fault in the third and fourth byte of a character, where its absence is one.
inline constexpr std::uint8_t two_continuations = 0x80;

inline constexpr std::array<Fault, 10> faults{{
    {0x01, {{{0xC, 0xF}, {0x0, 0xF}, {0x0, 0x7}}}}, // a lead, then ASCII
    {0x01, {{{0xC, 0xF}, {0x0, 0xF}, {0xC, 0xF}}}}, // a lead, then a lead
    {0x02, {{{0x0, 0x7}, {0x0, 0xF}, {0x8, 0xB}}}}, // ASCII, then a continuation
    {0x04, {{{0xC, 0xC}, {0x0, 0x1}, {0x8, 0xB}}}}, // overlong in two bytes
    {0x08, {{{0xE, 0xE}, {0x0, 0x0}, {0x8, 0x9}}}}, // overlong in three
    {0x10, {{{0xE, 0xE}, {0xD, 0xD}, {0xA, 0xB}}}}, // a surrogate
    {0x20, {{{0xF, 0xF}, {0x4, 0xF}, {0x9, 0xB}}}}, // past U+10FFFF
    {0x40, {{{0xF, 0xF}, {0x5, 0xF}, {0x8, 0x8}}}}, // likewise
    {0x40, {{{0xF, 0xF}, {0x0, 0x0}, {0x8, 0x8}}}}, // overlong in four
    {two_continuations, {{{0x8, 0xB}, {0x0, 0xF}, {0x8, 0xB}}}},
}};

using Table = std::array<std::uint8_t, 16>;

constexpr Table table_for(std::size_t position) noexcept {
    Table table{};
    for (const Fault& fault : faults) {
        for (unsigned n = fault.nibbles[position].first; n <= fault.nibbles[position].last; ++n) {
            table[n] |= fault.bit;
        }
    }
    return table;
}

inline constexpr Table upper_of_previous = table_for(0);
inline constexpr Table lower_of_previous = table_for(1);
inline constexpr Table upper_of_current = table_for(2);

} // namespace jsonplug::native::utf8
