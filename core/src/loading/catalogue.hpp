#pragma once

#include <jsonplug/abi/plugin.h>
#include <jsonplug/config.hpp>
#include <jsonplug/error.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// The format that needs no plugin.
inline constexpr std::string_view json_format = "json";

/// Where a backend or a format comes from. For `builtin` and `json`, both are empty.
struct BackendSource {
    std::filesystem::path file{};
    const jsonplug_plugin* linked = nullptr;

    /// A backend's plugin, or null for `builtin`. Throws Error.
    const jsonplug_plugin* open() const;
};

/// The backends that a config can find, by their names in lower case. Nothing is loaded.
std::map<std::string, BackendSource> find_backends(const Config& config);

/// Likewise the formats. Their files are in the sub-folder `formats` of each plugin folder.
std::map<std::string, BackendSource> find_formats(const Config& config);

/// For a config that names no backend: the first linked plugin, else `native` if it is found, else
/// `builtin`.
std::string default_backend(const Config& config);

std::vector<std::filesystem::path> plugin_folders(const Config& config);

/// The entry for a name in lower case, or null.
const PluginConfig* settings_of(const std::map<std::string, PluginConfig>& entries,
                                const std::string& name);

/// The options of that entry, or none.
std::map<std::string, std::string> options_of(const std::map<std::string, PluginConfig>& entries,
                                              const std::string& name);

/// "unknown" for a plugin that does not tell.
std::string_view library_version_of(const jsonplug_plugin& plugin);

/// An error at the line of the first of these dotted keys that the config's file has.
Error error_in(const Config& config, ErrorCode code, std::string reason,
               std::initializer_list<std::string> keys);

} // namespace jsonplug::detail
