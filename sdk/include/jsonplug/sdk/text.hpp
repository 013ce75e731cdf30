#pragma once

#include <jsonplug/codec/numbers.hpp>
#include <jsonplug/sdk/text.h>

#include <array>
#include <charconv>
#include <string_view>

// The checks of text.h for views, and the spelling of reals.
namespace jsonplug::sdk {

/// Whether there is only JSON's white space.
inline bool is_blank(std::string_view text) noexcept {
    return jsonplug_is_blank(text.data(), text.size());
}

/// Whether a byte order mark comes first.
inline bool starts_with_mark(std::string_view text) noexcept {
    return jsonplug_starts_with_mark(text.data(), text.size());
}

/// Whether the text is valid UTF-8, which has no surrogates.
inline bool is_utf8(std::string_view text) noexcept {
    return jsonplug_is_utf8(text.data(), text.size());
}

/// Whether the text is exactly one JSON number.
inline bool is_number(std::string_view text) noexcept {
    return jsonplug_is_number(text.data(), text.size());
}

/// The shortest text that reads back as a finite double, in any locale. It keeps the sign of
/// zero, and a fraction or an exponent.
class RealText {
public:
    explicit RealText(double value) noexcept {
        size_ = static_cast<std::size_t>(codec::format_real(value, text_.data()) - text_.data());
    }

    /// Valid as long as this object.
    std::string_view view() const noexcept { return {text_.data(), size_}; }

private:
    std::array<char, codec::longest_number> text_{};
    std::size_t size_ = 0;
};

} // namespace jsonplug::sdk
