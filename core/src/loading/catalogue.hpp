#pragma once

#include <jsonplug/abi/plugin.h>
#include <jsonplug/config.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace jsonplug::detail {

/// Where a backend comes from. For `builtin`, both are empty.
struct BackendSource {
    std::filesystem::path file{};
    const jsonplug_plugin* linked = nullptr;

    /// Null for `builtin`. Throws Error.
    const jsonplug_plugin* open() const;
};

/// The backends that a config can find, by their names in lower case. Nothing is loaded.
std::map<std::string, BackendSource> find_backends(const Config& config);

/// For a program whose config names no backend: its first linked plugin, else `builtin`.
std::string default_backend();

std::vector<std::filesystem::path> plugin_folders(const Config& config);

} // namespace jsonplug::detail
