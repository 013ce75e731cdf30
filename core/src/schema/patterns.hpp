#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

// Regular expressions for the texts that reading takes. They keep to what ECMA-262, Python and RE2
// have in common. None is anchored, and each can stand beside another without parentheses.
namespace jsonplug::detail::pattern {

/// One after the other.
std::string sequence(std::initializer_list<std::string_view> parts);

/// Matches nothing but all of a text.
std::string whole(std::string_view pattern);

/// This very text, with its ASCII letters in either case.
std::string in_any_case(std::string_view text);

/// The plain digits of the integers from one to the other, where zero may be "-0".
std::string integers(std::int64_t lowest, std::int64_t highest);
std::string integers(std::uint64_t lowest, std::uint64_t highest);

inline constexpr std::string_view mantissa = R"(-?(0|[1-9][0-9]*)(\.[0-9]+)?)";
inline constexpr std::string_view exponent = "([eE][+-]?[0-9]+)";

inline constexpr std::string_view uuid = "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
inline constexpr std::string_view object_id = "[0-9a-fA-F]{24}";
/// Either alphabet, with or without padding. The bits past the last byte are zero. The loop has
/// neither a capture nor a count inside, or JavaScript would need stack for each round.
inline constexpr std::string_view base64 =
    "(?:[A-Za-z0-9+/_-][A-Za-z0-9+/_-][A-Za-z0-9+/_-][A-Za-z0-9+/_-])*"
    "([A-Za-z0-9+/_-][AQgw](==)?|[A-Za-z0-9+/_-]{2}[AEIMQUYcgkosw048]=?)?";

/// A day that exists.
std::string date();

struct TimeForm {
    bool has_zone = true;
    /// The zone may also be "+0200" or "+02".
    bool has_short_zones = false;
    /// Whether the type holds seconds, and how many of their decimals; negative for any number.
    bool has_seconds = true;
    int decimals = -1;
};

std::string time(const TimeForm& form);

} // namespace jsonplug::detail::pattern
