#include "text.hpp"

#include <jsonplug/codec/text.h>

#include <algorithm>
#include <cstdint>

namespace jsonplug::search::detail {

std::optional<long double> printed_number(std::string_view text) {
    if (std::int64_t integer = 0; parse_number(text, integer)) {
        return static_cast<long double>(integer);
    }
    double real = 0;
    return parse_number(text, real) ? std::optional<long double>(real) : std::nullopt;
}

std::vector<std::string_view> split_at_commas(std::string_view list) {
    std::vector<std::string_view> parts;
    while (!list.empty()) {
        parts.push_back(list.substr(0, list.find(',')));
        list.remove_prefix(std::min(parts.back().size() + 1, list.size()));
    }
    return parts;
}

std::vector<std::string_view> split_at_spaces(std::string_view text) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const auto size =
            static_cast<std::size_t>(std::ranges::find_if(text, is_space) - text.begin());
        if (size != 0) {
            parts.push_back(text.substr(0, size));
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return parts;
}

bool is_utf8(std::string_view text) noexcept {
    return jsonplug_is_utf8(text.data(), text.size());
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

} // namespace jsonplug::search::detail
