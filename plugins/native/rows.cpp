#include "rows.hpp"

#include "utf8_tables.hpp"

#include <type_traits>

namespace jsonplug::native {
namespace {

template <class Lane = std::uint8_t> constexpr Row all(std::type_identity_t<Lane> value) {
    Row row{};
    for (std::size_t i = 0; i < row.bytes.size(); ++i) {
        row.bytes[i] = static_cast<std::uint8_t>(value >> (i % sizeof value * 8));
    }
    return row;
}

constexpr Row repeated(const utf8::Table& table) {
    Row row{};
    for (std::size_t i = 0; i < row.bytes.size(); ++i) {
        row.bytes[i] = table[i % table.size()];
    }
    return row;
}

constexpr Row weights(std::uint32_t first, std::uint32_t second) {
    return all<std::uint32_t>(first | second << 16U);
}

/// Indexes for a shuffle, in which the top bit asks for a zero.
constexpr Row indexes(std::size_t start, int first, int step) {
    Row row = all(0x80);
    for (std::size_t i = start; i < start + 16; ++i, first += step) {
        row.bytes[i] = static_cast<std::uint8_t>(first);
    }
    return row;
}

} // namespace

constinit const Rows rows{
    .quote = all('"'),
    .backslash = all('\\'),
    .space = all(' '),
    .two = all(2),
    .after_space = all(' ' + 1),
    .last_control = all(0x1F),
    .lower_nibble = all(0x0F),
    .top_bit = all(utf8::two_continuations),
    .three_byte_lead = all(0xE0 - 0x80),
    .four_byte_lead = all(0xF0 - 0x80),
    .zero_digit = all('0'),
    .nine = all(9),
    .right_alignment = indexes(16, 0, 1),
    .join_ones = weights(10 * 0x100 + 1, 10 * 0x100 + 1),
    .join_twos = weights(100, 1),
    .join_fours = weights(10000, 1),
    .over_10000 = all<std::uint32_t>((std::uint64_t{1} << 40U) / 10000 + 1),
    .over_100 = all<std::uint16_t>((1U << 19U) / 100 + 1),
    .over_10 = all<std::uint16_t>((1U << 16U) / 10 + 1),
    .lift_10000 = all<std::uint32_t>((std::uint64_t{1} << 32U) - 10000),
    .lift_100 = all<std::uint32_t>((1U << 16U) - 100),
    .lift_10 = all<std::uint16_t>((1U << 8U) - 10),
    .reversal = indexes(0, 15, -1),
    // The four kinds of white space differ in their lower nibble.
    .white_space = repeated({' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0}),
    .upper_of_previous = repeated(utf8::upper_of_previous),
    .lower_of_previous = repeated(utf8::lower_of_previous),
    .upper_of_current = repeated(utf8::upper_of_current),
};

} // namespace jsonplug::native
