#pragma once

#include <jsonplug/options.hpp>
#include <jsonplug/platform/compiler.hpp>
#include <jsonplug/platform/debug_mode.hpp>
#include <jsonplug/result.hpp>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug {

class JsonObjectSerializer;

/// The table `[plugins.NAME]` or `[formats.NAME]` of plugins.toml.
struct PluginConfig {
    /// Empty: `libjsonplug_NAME.so` is looked for in the plugin folders.
    std::filesystem::path path{};
    /// Passed to the plugin, which refuses those that it does not know.
    std::map<std::string, std::string> options{};
};

/// One sampled read in shadow mode. It holds no values from the document.
struct ShadowReport {
    /// Whether both backends gave the same result.
    bool agreed = true;
    /// Where the two backends first differ, as a JSON Pointer, and in what way.
    std::string path;
    std::string difference;
    /// How long each backend took.
    std::chrono::nanoseconds primary_time{};
    std::chrono::nanoseconds shadow_time{};
};

/// Shadow mode: a second backend repeats some reads, and the results are compared.
struct ShadowConfig {
    /// Empty switches shadow mode off.
    std::string backend{};
    /// The share of reads that also go through the shadow, from 0 to 1.
    double sample_rate = 0.01;
    /// Called on the reading thread after each sampled read. What it throws is dropped.
    std::function<void(const ShadowReport&)> on_report{};
};

/// The content of a plugins.toml. Backend names ignore case.
struct Config {
    /// The backend that reads. Empty: a linked plugin, else `native` if found, else `builtin`.
    std::string backend{};
    /// Empty: the backend's own writer, else core's.
    std::string writer{};
    /// Backends to try, in order, if `backend` cannot be loaded.
    std::vector<std::string> fallback{};
    /// Folders to look in for plugins, before the installation's own.
    std::vector<std::filesystem::path> plugin_dirs{};
    Limits limits{};
    /// These hold for every read.
    ReadOptions read{};
    /// By the backend's name.
    std::map<std::string, PluginConfig> plugins{};
    ShadowConfig shadow{};
    /// Told when a fallback is taken, and of a RecordWriter that was not finished. The serializer
    /// keeps a copy. Unset, the warning goes to standard error.
    std::function<void(std::string_view)> on_warning{};

    /// Where the settings came from, for messages: the file, and the line of each dotted key.
    std::filesystem::path file{};
    std::map<std::string, std::size_t> lines{};

    /// For `load_format`: plugins that replace a format's own, or add a format.
    std::map<std::string, PluginConfig> formats{};
};

/// The first of: JSONPLUG_CONFIG, plugins.toml beside the executable, the installation's own.
JSONPLUG_API std::optional<std::filesystem::path> find_config();

/// Reads a config file, or without one the file of find_config(), or else gives the defaults.
/// JSONPLUG_BACKEND then replaces `backend` and `fallback`. Throws Error.
JSONPLUG_API Config read_config(const std::optional<std::filesystem::path>& file = std::nullopt);

/// Loads the backend that the config of `read_config()` selects. Throws Error.
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer> load();
/// The same with this config file, which must exist.
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer> load(const std::filesystem::path& file);
/// The same with this config. No config file and no environment variable is read.
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer> load(const Config& config);

/// The same three, which return their error.
JSONPLUG_API Result<std::shared_ptr<const JsonObjectSerializer>> try_load();
JSONPLUG_API Result<std::shared_ptr<const JsonObjectSerializer>>
try_load(const std::filesystem::path& file);
JSONPLUG_API Result<std::shared_ptr<const JsonObjectSerializer>> try_load(const Config& config);

} // namespace jsonplug
