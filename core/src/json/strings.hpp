#pragma once

#include <jsonplug/codec/text.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace jsonplug::detail {

struct StringScan {
    enum class Flaw : std::uint8_t {
        none,
        unterminated,
        control_character,
        bad_escape,
        lone_surrogate,
        bad_utf8
    };

    Flaw flaw = Flaw::none;
    /// Past the closing quote, or at the flaw.
    std::size_t end = 0;
    /// Unescaped: a part of the text, or of the scratch string.
    std::string_view content{};
};

/// Reads the JSON string whose opening quote is at `start`.
StringScan scan_string(std::string_view text, std::size_t start, std::string& scratch);

inline bool is_space(char c) noexcept {
    return jsonplug_is_space(c);
}

inline std::size_t skip_space(std::string_view text, std::size_t at) noexcept {
    while (at < text.size() && is_space(text[at])) {
        ++at;
    }
    return at;
}

/// Past the closing quote of the string at `start`, or the end of the text. It checks nothing.
inline std::size_t skip_string(std::string_view text, std::size_t start) noexcept {
    for (std::size_t at = start + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"') {
            return at + 1;
        }
    }
    return text.size();
}

} // namespace jsonplug::detail
