#pragma once

#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::search::detail {

inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

inline bool is_space(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

void append(std::string& out, const auto&... parts) {
    (out.append(parts), ...);
}

std::string concat(const auto&... parts) {
    std::string joined;
    joined.reserve((std::string_view(parts).size() + ...));
    append(joined, parts...);
    return joined;
}

/// Starts the next item of a list.
inline std::string& separated(std::string& list, std::string_view separator) {
    return list.empty() ? list : list.append(separator);
}

template <class Number> bool parse_number(std::string_view text, Number& number) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end;
}

/// `format` is that of std::to_chars.
std::string digits_of(auto number, auto... format) {
    // Enough for the largest double with its decimals.
    std::array<char, 320> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), number, format...).ptr};
}

/// A number as the server prints it. A long double keeps all 64-bit integers apart.
std::optional<long double> printed_number(std::string_view text);
std::vector<std::string_view> split_at_commas(std::string_view list);
/// Control characters count as spaces, and no part is empty.
std::vector<std::string_view> split_at_spaces(std::string_view text);

bool is_utf8(std::string_view text) noexcept;
std::string lower_case(std::string_view text);

} // namespace jsonplug::search::detail
