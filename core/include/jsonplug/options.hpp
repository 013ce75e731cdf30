#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace jsonplug {

/// Bounds on the work that one document can cause.
struct Limits {
    /// A larger `max_depth` is a `config` error.
    static constexpr std::uint32_t highest_max_depth = 1024;

    /// Open arrays and objects, on reading and on writing.
    std::uint32_t max_depth = 512;
    /// The size of one document or record that is read.
    std::size_t max_bytes = std::size_t{1} << 30U;
    /// One read may make elements and pointees of 256 MiB, and this many times its input.
    std::uint32_t max_growth = 200;
};

/// What stands for NaN and infinity in JSON, which has neither. A format that has them keeps them.
enum class NonFinite : std::uint8_t {
    /// They are a `not_finite` error.
    refuse,
    /// They are written as `null`. On reading, this changes nothing.
    null,
    /// `NaN`, `Infinity` and `-Infinity`, as Python has them. That is no longer JSON.
    literal,
    /// The same three words in quotes.
    text,
};

/// An option holds if the call or the serializer sets it.
struct ReadOptions {
    /// Accepts line comments and block comments, as in C++.
    bool allow_comments = false;
    /// Accepts a comma before a closing bracket or brace.
    bool allow_trailing_commas = false;
    /// A key that no member has is an error. Otherwise it is skipped.
    bool refuse_unknown_keys = false;
    /// A key that comes twice in one object is an error, even with the same value.
    bool refuse_repeated_keys = false;
    /// Of a key's different values the last wins, unless repeated keys are refused.
    bool allow_repeated_keys = false;
    /// A key that differs from an absent member's only in case, `_` or `-` is skipped like any
    /// other.
    bool allow_near_misses = false;
    /// A Value or Document keeps the digits of every real. A Document keeps repeated keys too.
    bool verbatim = false;
    /// Accepts NaN and infinity in this spelling. The call's choice outranks the serializer's.
    NonFinite non_finite = NonFinite::refuse;
    /// Invalid UTF-8 and lone surrogates in a string or a key become U+FFFD.
    bool replace_invalid_text = false;

    friend constexpr bool operator==(const ReadOptions&, const ReadOptions&) = default;

    /// The options that either side sets.
    friend constexpr ReadOptions operator|(ReadOptions a, ReadOptions b) noexcept {
        a.allow_comments |= b.allow_comments;
        a.allow_trailing_commas |= b.allow_trailing_commas;
        a.refuse_unknown_keys |= b.refuse_unknown_keys;
        a.refuse_repeated_keys |= b.refuse_repeated_keys;
        a.allow_repeated_keys |= b.allow_repeated_keys;
        a.allow_near_misses |= b.allow_near_misses;
        a.verbatim |= b.verbatim;
        a.non_finite = a.non_finite != NonFinite::refuse ? a.non_finite : b.non_finite;
        a.replace_invalid_text |= b.replace_invalid_text;
        return a;
    }
};

/// How a document is written. With any of these, every backend gives the same text.
struct WriteOptions {
    /// A larger `indent` is a `config` error.
    static constexpr int largest_indent = 255;

    /// One member or element a line, indented by two spaces.
    bool pretty = false;
    /// `pretty` with this many spaces for each level, from 0 to `largest_indent`.
    std::optional<int> indent{};
    /// The members of every object in the order of their keys' bytes.
    bool sort_keys = false;
    /// Characters outside ASCII as `\u` escapes.
    bool ascii = false;
    /// RFC 8785, for hashes and signatures. It does not go with `pretty`, `indent` or `ascii`.
    bool canonical = false;
    /// How JSON spells NaN and infinity.
    NonFinite non_finite = NonFinite::refuse;
    /// Invalid UTF-8 in a string or a key becomes U+FFFD, in any format.
    bool replace_invalid_text = false;
    /// `pretty`, where an array of scalars fills lines of at most so many characters. 0 is off.
    int line_width = 0;
    /// Members with the rule `secret` are written as "***", in any format.
    bool redact = false;

    /// Whether each member and element gets a line.
    constexpr bool breaks_lines() const noexcept {
        return pretty || indent.has_value() || line_width != 0;
    }
    /// Whether an option is set that only JSON has.
    constexpr bool has_layout() const noexcept {
        return breaks_lines() || sort_keys || ascii || canonical;
    }
    /// Whether no option is set, which leaves the text to the backend's own writer.
    constexpr bool is_plain() const noexcept {
        return !has_layout() && non_finite == NonFinite::refuse && !replace_invalid_text && !redact;
    }
};

} // namespace jsonplug
