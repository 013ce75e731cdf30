#pragma once

#include <jsonplug/common/keys.hpp>
#include <jsonplug/common/numbers.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

// Looking at a document without reading it into anything: what a source must offer for that, and
// the search for a tag.
namespace jsonplug::detail {

enum class ValueKind : std::uint8_t { null, boolean, number, string, array, object, other };

/// A value that is no array or object.
struct Scalar {
    ValueKind kind = ValueKind::other;
    bool truth = false;
    /// A number that is written as an integer and has 64 bits at most. `bits` then holds it, in
    /// two's complement if it is negative.
    bool is_integer = false;
    bool is_negative = false;
    /// A string that is the base64 of a binary format's bytes.
    bool is_bytes = false;
    std::uint64_t bits = 0;
    /// Of any other number.
    double real = 0;
    /// Of a string. It lasts until the source reads the next string or key.
    std::string_view text{};

    static Scalar of_integer(bool negative, std::uint64_t bits) noexcept {
        return {
            .kind = ValueKind::number, .is_integer = true, .is_negative = negative, .bits = bits};
    }
    static Scalar of_real(double value) noexcept {
        return {.kind = ValueKind::number, .real = value};
    }
    static Scalar of_string(std::string_view content) noexcept {
        return {.kind = ValueKind::string, .text = content};
    }

    /// As an integer member takes it: 12.0 becomes 12.
    Scalar as_integer() const noexcept {
        if (kind != ValueKind::number || is_integer || !is_exactly_whole(real)) {
            return *this;
        }
        const auto whole = static_cast<std::int64_t>(real);
        return of_integer(whole < 0, static_cast<std::uint64_t>(whole));
    }
};

enum class NextChild : std::uint8_t { found, none, invalid };

/// A document that can be looked at from any position that it has given out. It need not check the
/// syntax of what it skips, but must stay within its input. False means that it cannot go on.
///
/// With `const jsonplug_type* stand_in_of(const jsonplug_type&)` it also resolves proxies that
/// have JSONPLUG_FEATURE_LATE_BOUND.
template <class Source>
concept ShapeSource =
    requires(Source& source, typename Source::Position& at, typename Source::Container& container,
             Scalar& scalar, std::string_view& key) {
        // A number that grows through the document.
        { source.offset(at) } -> std::convertible_to<std::size_t>;
        { source.peek(at) } -> std::same_as<ValueKind>;
        // These three move past a scalar, past any value, and into an array or object.
        { source.read(at, scalar) } -> std::same_as<bool>;
        { source.skip(at) } -> std::same_as<bool>;
        { source.open(at, container) } -> std::same_as<bool>;
        // Moves to the next element, or past the next key to its value, or out of the container.
        { source.next(at, container, key) } -> std::same_as<NextChild>;
    };

/// Of the kind `other` where there is no scalar.
template <ShapeSource Source> Scalar read_scalar(Source& source, typename Source::Position& at) {
    const ValueKind kind = source.peek(at);
    Scalar scalar;
    const bool is_scalar = kind != ValueKind::array && kind != ValueKind::object;
    return is_scalar && source.read(at, scalar) ? scalar : Scalar{};
}

/// The key under which a tag stands.
struct TagKey {
    std::string_view name;
    bool in_any_case = false;

    bool matches(std::string_view key) const noexcept {
        return key == name || (in_any_case && is_same_in_any_case(key, name));
    }
};

/// The position of the tag among the members that are left in an open object.
template <ShapeSource Source>
std::optional<typename Source::Position> find_tag(Source& source, typename Source::Position at,
                                                  typename Source::Container object, TagKey tag) {
    for (std::string_view key; source.next(at, object, key) == NextChild::found;) {
        if (tag.matches(key)) {
            return at;
        }
        if (!source.skip(at)) {
            break;
        }
    }
    return std::nullopt;
}

using Digits = char[longest_number];

inline std::string_view digits_of(const Scalar& integer, Digits& digits) noexcept {
    char* const last = digits + sizeof digits;
    return {digits, integer.is_negative
                        ? std::to_chars(digits, last, static_cast<std::int64_t>(integer.bits)).ptr
                        : std::to_chars(digits, last, integer.bits).ptr};
}

/// A tag as the choice's alternatives spell it. Nothing for a value of the wrong kind.
inline std::optional<std::string_view> tag_text(const jsonplug_type& choice, const Scalar& tag,
                                                Digits& digits) noexcept {
    if ((choice.features & JSONPLUG_FEATURE_INTEGER_TAGS) == 0) {
        return tag.kind == ValueKind::string && !tag.is_bytes ? std::optional(tag.text)
                                                              : std::nullopt;
    }
    const Scalar integer = tag.as_integer();
    return integer.is_integer ? std::optional(digits_of(integer, digits)) : std::nullopt;
}

} // namespace jsonplug::detail
