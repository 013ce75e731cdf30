#include "rows.hpp"

#include "utf8_tables.hpp"

namespace jsonplug::native {
namespace {

constexpr Row all(std::uint8_t byte) {
    Row row{};
    row.bytes.fill(byte);
    return row;
}

constexpr Row twice(const utf8::Table& table) {
    Row row{};
    for (std::size_t i = 0; i < row.bytes.size(); ++i) {
        row.bytes[i] = table[i % table.size()];
    }
    return row;
}

} // namespace

constinit const Rows rows{
    .quote = all('"'),
    .backslash = all('\\'),
    .space = all(' '),
    .last_control = all(0x1F),
    .lower_nibble = all(0x0F),
    .top_bit = all(utf8::two_continuations),
    .three_byte_lead = all(0xE0 - 0x80),
    .four_byte_lead = all(0xF0 - 0x80),
    // The four kinds of white space differ in their lower nibble.
    .white_space = twice({' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0}),
    .upper_of_previous = twice(utf8::upper_of_previous),
    .lower_of_previous = twice(utf8::lower_of_previous),
    .upper_of_current = twice(utf8::upper_of_current),
};

} // namespace jsonplug::native
