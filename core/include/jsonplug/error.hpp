#pragma once

#include <jsonplug/export.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>

namespace jsonplug {

enum class ErrorCode : std::uint8_t {
    syntax = 1,
    empty_input,
    invalid_encoding,
    type_mismatch,
    out_of_range,
    not_an_integer,
    missing_field,
    unknown_key,
    repeated_key,
    wrong_length,
    /// An enum name or number, or a variant's tag, that the type does not have.
    unknown_value,
    /// A converter or a text format (time, UUID, base64) refused the value.
    invalid_value,
    not_finite,
    too_deep,
    too_large,
    io,
    backend_failure,
    config,
    plugin,
};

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
    Error(ErrorCode code, std::string reason, std::string path = {}, Position position = {},
          std::string file = {});

    /// `FILE:LINE:COLUMN: reason (at PATH)`, with the parts that are known.
    const std::string& message() const noexcept { return message_; }
    const char* what() const noexcept override { return message_.c_str(); }

    /// The same error, attributed to a file.
    Error in_file(std::string name) const;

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
    std::size_t line;
    /// In characters.
    std::size_t column;
    std::string file;

private:
    std::string message_;
};

/// A converter throws this to refuse a value. The caller gets an Error with the value's place.
class JSONPLUG_API ConversionError : public std::runtime_error {
public:
    explicit ConversionError(const std::string& reason, ErrorCode kind = ErrorCode::invalid_value)
        : std::runtime_error(reason), code(kind) {}

    ErrorCode code;
};

/// Two lines for a terminal: the part of `text` around `offset`, and a caret under that place.
/// Control characters and invalid bytes are made visible, and a long line is cut.
JSONPLUG_API std::string excerpt(std::string_view text, std::size_t offset);

} // namespace jsonplug
