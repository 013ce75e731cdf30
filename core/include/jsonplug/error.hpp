#pragma once

#include <jsonplug/platform/compiler.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>

namespace jsonplug {

/// The kind of an Error.
enum class ErrorCode : std::uint8_t {
    /// The input is not JSON, or not valid in its binary format.
    syntax = 1,
    /// The input has no value at all.
    empty_input,
    /// A text is not valid UTF-8.
    invalid_encoding,
    /// A value is of another kind than its C++ type takes.
    type_mismatch,
    /// A number or a time does not fit its type, or breaks a `min` or `max` rule.
    out_of_range,
    /// A number for an integer type is not whole.
    not_an_integer,
    /// An object lacks a required key.
    missing_field,
    /// An object has a key that no member has, and such keys are refused or it is a near miss.
    unknown_key,
    /// A key or a tag comes twice where that is refused.
    repeated_key,
    /// A list or a string has a size that its type, `min_size` or `max_size` does not allow.
    wrong_length,
    /// An enum name or number, or a variant's tag, that the type does not have.
    unknown_value,
    /// A converter or a text format (time, UUID, base64) refused the value.
    invalid_value,
    /// NaN or infinity.
    not_finite,
    /// More levels than `Limits::max_depth`.
    too_deep,
    /// Past `Limits::max_bytes`, `Limits::max_growth`, or another limit on size.
    too_large,
    /// A file or a stream failed.
    io,
    /// The backend's own fault, such as an exception or events out of order.
    backend_failure,
    /// A mistake in the config, or a call that this serializer or type does not support.
    config,
    /// A plugin or a format cannot be found or loaded.
    plugin,
};

/// The code's name, such as "type_mismatch".
JSONPLUG_API std::string_view to_string(ErrorCode code) noexcept;

/// A place in a text. Lines and columns count from 1, and are 0 where there is no place.
struct Position {
    std::size_t offset = 0;
    std::size_t line = 0;
    std::size_t column = 0;
};

/// Thrown by the plain functions, and returned by their `try_` forms.
class JSONPLUG_API Error : public std::exception {
public:
    /// Composes the message at once, so later changes to the members do not show in it.
    Error(ErrorCode code, std::string reason, std::string path = {}, Position position = {},
          std::string file = {});

    /// `FILE:LINE:COLUMN: reason (at PATH)`, with the parts that are known.
    const std::string& message() const noexcept { return message_; }
    /// The same as `message`.
    const char* what() const noexcept override;

    /// The same error, attributed to a file.
    Error in_file(std::string name) const;

    /// Compares the code, the offset and the message.
    friend bool operator==(const Error& a, const Error& b) noexcept {
        return a.code == b.code && a.offset == b.offset && a.message_ == b.message_;
    }

    ErrorCode code;
    /// What was expected and what was found, without the place.
    std::string reason;
    /// A JSON Pointer; empty for the whole document.
    std::string path;
    /// In bytes, from 0.
    std::size_t offset;
    /// From 1, or 0 if the error has no place in a text.
    std::size_t line;
    /// In characters.
    std::size_t column;
    /// Empty unless the input was a file.
    std::string file;

private:
    std::string message_;
};

/// A converter throws this to refuse a value. The caller gets an Error with the value's place.
class JSONPLUG_API ConversionError : public std::runtime_error {
public:
    /// `reason` and `kind` become those of the Error.
    explicit ConversionError(const std::string& reason, ErrorCode kind = ErrorCode::invalid_value)
        : std::runtime_error(reason), code(kind) {}

    ErrorCode code;
};

/// Two lines for a terminal: the part of `text` around `offset`, and a caret under that place.
/// Control characters and invalid bytes are made visible, and a long line is cut.
JSONPLUG_API std::string excerpt(std::string_view text, std::size_t offset);

} // namespace jsonplug
