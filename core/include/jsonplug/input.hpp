#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string_view>
#include <type_traits>

namespace jsonplug {

/// What every reading function takes: a string, a span of bytes or chars, or a stream. It only
/// refers to its source. A literal or char array ends at its first NUL; a span is never trimmed.
class Input {
public:
    /// What the input was made from.
    enum class Kind : std::uint8_t { chars, bytes, stream };

    /// From a string, a string view, a literal or a C string. A null pointer is the empty text.
    template <class Text>
        requires std::convertible_to<const Text&, std::string_view>
    Input(const Text& text) noexcept {
        if constexpr (std::is_bounded_array_v<Text>) {
            const std::string_view all(text, std::extent_v<Text>);
            text_ = all.substr(0, all.find('\0'));
        } else if constexpr (std::is_pointer_v<Text>) {
            text_ = text == nullptr ? "" : text;
        } else {
            text_ = text;
        }
    }

    /// From a span or a container of chars.
    template <class Chars>
        requires(std::convertible_to<const Chars&, std::span<const char>> &&
                 !std::convertible_to<const Chars&, std::string_view>)
    Input(const Chars& chars) noexcept : text_(view(std::span<const char>(chars))) {}

    /// From a span or a container of std::byte.
    template <class Bytes>
        requires std::convertible_to<const Bytes&, std::span<const std::byte>>
    Input(const Bytes& bytes) noexcept
        : text_(view(std::span<const std::byte>(bytes))), kind_(Kind::bytes) {}

    /// From a span or a container of std::uint8_t, as many binary formats' libraries give.
    template <class Octets>
        requires std::convertible_to<const Octets&, std::span<const std::uint8_t>>
    Input(const Octets& octets) noexcept
        : text_(view(std::span<const std::uint8_t>(octets))), kind_(Kind::bytes) {}

    /// From a stream, which is read to its end.
    Input(std::istream& stream) noexcept : stream_(&stream), kind_(Kind::stream) {}
    Input(std::istream&& stream) noexcept : Input(stream) {}

    /// Tells whether `text` or `stream` has the input.
    Kind kind() const noexcept { return kind_; }
    /// The bytes; empty for a stream.
    std::string_view text() const noexcept { return text_; }
    /// Only for `Kind::stream`.
    std::istream& stream() const noexcept { return *stream_; }

private:
    template <class Byte> static std::string_view view(std::span<const Byte> bytes) noexcept {
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    std::string_view text_;
    std::istream* stream_ = nullptr;
    Kind kind_ = Kind::chars;
};

} // namespace jsonplug
