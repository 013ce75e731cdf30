#pragma once

#include <jsonplug/document.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::generator {

// A value's traits: what it is, as far as its C++ type depends on that.
inline constexpr unsigned is_null = 1U << 0U;
inline constexpr unsigned is_boolean = 1U << 1U;
inline constexpr unsigned is_integer = 1U << 2U;
inline constexpr unsigned is_real = 1U << 3U;
inline constexpr unsigned is_string = 1U << 4U;
inline constexpr unsigned is_list = 1U << 5U;
inline constexpr unsigned is_object = 1U << 6U;
// Further traits of a number.
inline constexpr unsigned is_negative = 1U << 7U;
inline constexpr unsigned exceeds_double = 1U << 8U;
inline constexpr unsigned exceeds_int64 = 1U << 9U;
inline constexpr unsigned exceeds_64_bits = 1U << 10U;
/// The bytes of a binary format, which count as no string.
inline constexpr unsigned is_bytes = 1U << 11U;
/// A real whose digits no double keeps.
inline constexpr unsigned is_long = 1U << 12U;

/// A document's values in one flat list. Unlike a Value, it keeps a key that comes twice, each of
/// whose values a struct must be able to read.
class Outline {
public:
    struct Node {
        unsigned traits = 0;
        /// The number of nodes from this one to the one after its content.
        std::uint32_t extent = 1;
        /// Its key is at this place in the outline's text, and its own text follows.
        std::size_t start = 0;
        std::uint32_t key_size = 0;
        std::uint32_t text_size = 0;

        const Node* first_child() const noexcept { return this + 1; }
        const Node* next() const noexcept { return this + extent; }
    };

    /// Replaces the content. Throws Error unless the text is strict JSON.
    void read(std::string_view json);

    /// `original` is the document of another format that the text was made from.
    void mark_bytes(View original) { mark_bytes(original, 0); }

    const Node& root() const noexcept { return nodes_.front(); }
    std::string_view key(const Node& node) const noexcept;
    /// Of an integer or a short string; otherwise empty.
    std::string_view text(const Node& node) const noexcept;

private:
    struct Builder;

    void mark_bytes(View original, std::size_t index);

    std::vector<Node> nodes_;
    std::string texts_;
};

} // namespace jsonplug::generator
