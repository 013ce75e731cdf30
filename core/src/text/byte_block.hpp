#pragma once

#include <jsonplug/codec/vectors.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace jsonplug::detail {

/// Sixteen bytes of JSON text. The tests return one bit a byte, the first byte lowest.
class ByteBlock {
public:
    static constexpr std::size_t size = sizeof(codec::ByteVector);

    explicit ByteBlock(const char* bytes) noexcept : bytes_(codec::vector_at(bytes)) {}

    /// From two halves.
    ByteBlock(std::uint64_t first, std::uint64_t second) noexcept
        : bytes_(codec::vector_of(first, second)) {}

    void store(char* bytes) const noexcept { std::memcpy(bytes, &bytes_, size); }

    /// Quotes, backslashes and control characters.
    std::uint32_t needing_escape() const noexcept {
        return codec::top_bits_of(special() & ~bytes_);
    }

    /// Whether all of it is ASCII that needs no escape.
    bool is_plain() const noexcept { return codec::top_bits_of(special()) == 0; }

    std::uint32_t equal_to(char c) const noexcept {
        return codec::top_bits_of(bytes_ == static_cast<signed char>(c));
    }

    std::uint32_t digits() const noexcept {
        return codec::top_bits_of((bytes_ > '0' - 1) & (bytes_ < '9' + 1));
    }

    /// Square brackets and braces, which differ in one bit.
    std::uint32_t brackets() const noexcept {
        const codec::ByteVector folded = bytes_ | 0x20;
        return codec::top_bits_of((folded == '{') | (folded == '}'));
    }

    std::uint32_t non_ascii() const noexcept { return codec::top_bits_of(bytes_); }

private:
    /// As signed bytes, those past ASCII are below a space too.
    codec::ByteVector special() const noexcept {
        return (bytes_ == '"') | (bytes_ == '\\') | (bytes_ < ' ');
    }

    codec::ByteVector bytes_;
};

} // namespace jsonplug::detail
