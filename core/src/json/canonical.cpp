#include "json/canonical.hpp"

#include "text/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace jsonplug::detail {

std::string canonical_number(double value) {
    char buffer[longest_number];
    const auto shortest = [&](std::chars_format format) {
        return std::string(buffer, std::to_chars(buffer, std::end(buffer), value, format).ptr);
    };
    const double size = std::abs(value);
    if (size == 0) {
        return "0";
    }
    if (size >= 1e-6 && size <= static_cast<double>(largest_canonical_integer)) {
        return shortest(std::chars_format::fixed);
    }
    std::string text = shortest(std::chars_format::scientific);
    const std::size_t e = text.find('e');
    if (size < 1e-6 || size >= 1e21) {
        // The exponent has no leading zero.
        return text.erase(e + 2, text[e + 2] == '0' ? 1 : 0);
    }
    // The fixed format would give this integer's exact digits, where JavaScript pads with zeros.
    const std::size_t width = std::stoul(text.substr(e + 2)) + (value < 0 ? 2 : 1);
    std::erase(text.erase(e), '.');
    return text.append(width - text.size(), '0');
}

bool precedes_in_utf16(std::string_view a, std::string_view b) noexcept {
    // The order of bytes is the same, but for U+E000 to U+FFFF, which come after the surrogates.
    // Only those characters have the bytes EE and EF.
    const auto rank = [](char c) {
        const int byte = static_cast<unsigned char>(c);
        return byte == 0xEE || byte == 0xEF ? byte + 0x100 : byte;
    };
    return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
}

} // namespace jsonplug::detail
