#pragma once

#include <jsonplug/options.hpp>
#include <jsonplug/platform/compiler.hpp>

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

namespace jsonplug {

/// All of a file or stream, as UTF-8: UTF-16 with a byte order mark is converted. Throws Error.
JSONPLUG_API std::string read_text(const std::filesystem::path& file, const Limits& limits = {});
JSONPLUG_API std::string read_text(std::istream& stream, const Limits& limits = {});

/// Replaces a file in one step, so that a failure leaves the old one whole. It follows symbolic
/// links, and keeps the old file's permissions, group and access list or else refuses. Throws
/// Error.
JSONPLUG_API void replace_file(const std::filesystem::path& file, std::string_view content);

} // namespace jsonplug
