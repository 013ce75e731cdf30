#pragma once

#include <jsonplug/formats.hpp>
#include <jsonplug/serializer.hpp>

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

namespace jsonplug {

/// Reads a file as a new T, in the format that `load_format_for` gives. Errors name the file.
template <class T> T read_file(const std::filesystem::path& file, ReadOptions options = {}) {
    return load_format_for(file)->read_file<T>(file, options);
}

/// As `read_file`, but returns the error.
template <class T>
Result<T> try_read_file(const std::filesystem::path& file, ReadOptions options = {}) {
    const auto format = try_load_format_for(file);
    return format ? (*format)->try_read_file<T>(file, options) : format.error();
}

/// Replaces a file in one step, in the format that `load_format_for` gives.
template <class T>
void write_file(const std::filesystem::path& file, const T& object, WriteOptions options = {}) {
    load_format_for(file)->write_file(file, object, options);
}

/// As `write_file`, but returns the error.
template <class T>
Result<void> try_write_file(const std::filesystem::path& file, const T& object,
                            WriteOptions options = {}) {
    const auto format = try_load_format_for(file);
    return format ? (*format)->try_write_file(file, object, options) : format.error();
}

/// All of a file or stream, as UTF-8: UTF-16 with a byte order mark is converted. Throws Error.
JSONPLUG_API std::string read_text(const std::filesystem::path& file, const Limits& limits = {});
JSONPLUG_API std::string read_text(std::istream& stream, const Limits& limits = {});

/// Replaces a file in one step, so that a failure leaves the old one whole. It follows symbolic
/// links, and keeps the old file's permissions, group and access list or else refuses. Throws
/// Error.
JSONPLUG_API void replace_file(const std::filesystem::path& file, std::string_view content);

} // namespace jsonplug
