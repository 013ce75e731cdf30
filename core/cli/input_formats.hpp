#pragma once

#include <jsonplug/formats.hpp>

#include <optional>

// Which format a file has, and who reads it.
namespace jsonplug::cli {

/// Core's own parser, with the config's limits and read options.
std::shared_ptr<const JsonObjectSerializer> load_builtin(const Config& config);

/// Without the dot, and in lower case.
std::string extension_of(const std::filesystem::path& file);
/// Nothing if no format that is installed has the file's extension.
std::optional<std::string> format_by_extension(const std::filesystem::path& file,
                                               const Config& config);
/// Throws an Error that blames the option, and not the config, for an unknown name.
FormatInfo named_format(const std::string& name, const char* option, const Config& config);

/// The reader of the format that `from` names or, if that is empty, the extension. It is null for
/// JSON, which is also what a file is taken for where neither tells.
std::shared_ptr<const JsonObjectSerializer>
format_of(const std::filesystem::path& file, const std::string& from, const Config& config);

} // namespace jsonplug::cli
