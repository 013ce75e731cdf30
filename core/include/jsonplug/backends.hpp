#pragma once

#include <jsonplug/abi/plugin.h>
#include <jsonplug/codec/event_sink.hpp>
#include <jsonplug/config.hpp>
#include <jsonplug/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// For tools that look at backends rather than use one.
namespace jsonplug {

/// What `list_backends` tells of one backend.
struct BackendInfo {
    std::string name;
    /// Empty for `builtin` and for a plugin that is linked into the program.
    std::filesystem::path file;
    /// Why it cannot be loaded. The members below are set only where this is empty.
    std::string problem;
    /// Of the JSON library that is really loaded.
    std::string library_version;
    /// False if its parser takes only a stream.
    bool takes_span = false;
    /// False if core writes for it.
    bool has_writer = false;
    /// Whether it has the `direct` extension, which reads or writes structs without events.
    bool has_direct = false;
};

/// Loads and describes every backend that the config can find: `builtin`, then the rest by name.
JSONPLUG_API std::vector<BackendInfo> list_backends(const Config& config);

/// Loads a plugin file for good, and checks its entry. Throws Error.
JSONPLUG_API const jsonplug_plugin& open_plugin(const std::filesystem::path& file);

/// Makes a plugin that is linked into the program selectable by its name, ahead of the plugin
/// folders. The plugin must outlive all use. Throws Error for a faulty entry.
JSONPLUG_API void register_plugin(const jsonplug_plugin& plugin);

/// Runs core's strict parser. It sends every number as text, and skips no byte order mark.
/// If the sink stops it, the error's code is `backend_failure`.
JSONPLUG_API Result<void> reference_parse(std::string_view text, const EventSink& sink,
                                          const Limits& limits = {});

/// The version of jsonplug.
JSONPLUG_API std::string_view version() noexcept;

} // namespace jsonplug
