#include "loading/catalogue.hpp"

#include "backend/backend.hpp"

#include "platform/libraries.hpp"
#include "text/wording.hpp"

#include <jsonplug/backends.hpp>

#include <algorithm>
#include <mutex>

namespace jsonplug {
namespace {

namespace fs = std::filesystem;

/// What is wrong with a plugin's entry, or nothing.
std::string flaw_of(const jsonplug_plugin& plugin) {
    // The struct may grow at its end; this much of it is version 1.
    constexpr std::size_t least_size =
        offsetof(jsonplug_plugin, extension) + sizeof plugin.extension;
    if (plugin.abi_version != JSONPLUG_ABI_VERSION) {
        return "it is built for ABI version " + std::to_string(plugin.abi_version) +
               ", but this jsonplug has ABI version " + std::to_string(JSONPLUG_ABI_VERSION);
    }
    if (plugin.struct_size < least_size) {
        return "its struct_size is too small for ABI version 1";
    }
    if (plugin.name == nullptr || *plugin.name == '\0') {
        return "it has no name";
    }
    if (plugin.extension != nullptr && detail::format_of(plugin) == nullptr &&
        plugin.extension(JSONPLUG_FORMAT_ID, 1) != nullptr) {
        return "it is a format for an older jsonplug; build it again";
    }
    if (detail::format_of(plugin) != nullptr && plugin.write == nullptr) {
        return "it is a format without write";
    }
    return plugin.parse == nullptr && plugin.parse_stream == nullptr
               ? "it has neither parse nor parse_stream"
               : "";
}

struct LinkedPlugins {
    std::mutex mutex;
    std::map<std::string, const jsonplug_plugin*> backends;
    std::map<std::string, const jsonplug_plugin*> formats;
    /// Of the backends.
    std::string first;
};

/// Made at the first use, which is before main, and kept for uses after it.
LinkedPlugins& linked_plugins() {
    static auto& plugins = *new LinkedPlugins;
    return plugins;
}

/// The first source of a name holds: core itself, the config, the program, then the folders.
std::map<std::string, detail::BackendSource>
find_plugins(std::string_view cores_own, const std::map<std::string, PluginConfig>& configured,
             decltype(&LinkedPlugins::backends) linked, const std::vector<fs::path>& folders) {
    using detail::BackendSource;
    std::map<std::string, BackendSource> found{{std::string(cores_own), {}}};
    for (const auto& [name, plugin] : configured) {
        if (!plugin.path.empty()) {
            found.try_emplace(detail::lower_case(name), BackendSource{plugin.path});
        }
    }
    {
        const std::lock_guard lock(linked_plugins().mutex);
        for (const auto& [name, plugin] : linked_plugins().*linked) {
            found.try_emplace(name, BackendSource{.linked = plugin});
        }
    }
    for (const fs::path& folder : folders) {
        std::error_code unreadable;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
            if (const auto name = detail::plugin_name_of(entry.path())) {
                found.try_emplace(detail::lower_case(*name), BackendSource{entry.path()});
            }
        }
    }
    return found;
}

BackendInfo describe(const std::string& name, const detail::BackendSource& source) {
    BackendInfo info;
    info.name = name;
    info.file = source.file;
    try {
        const jsonplug_plugin* plugin = source.open();
        const jsonplug_direct* direct = plugin != nullptr ? detail::direct_of(*plugin) : nullptr;
        info.library_version = plugin == nullptr ? version() : detail::library_version_of(*plugin);
        info.takes_span = plugin == nullptr || plugin->parse != nullptr;
        info.has_writer = plugin == nullptr || plugin->write != nullptr ||
                          (direct != nullptr && direct->write != nullptr);
        info.has_direct = direct != nullptr;
    } catch (const Error& error) {
        info.problem = error.reason;
    }
    return info;
}

} // namespace

const jsonplug_plugin& open_plugin(const fs::path& file) {
    std::string flaw;
    const jsonplug_plugin* plugin = nullptr;
    try {
        plugin = static_cast<const jsonplug_plugin*>(detail::load_symbol(file, "jsonplug_entry"));
        flaw = plugin == nullptr ? "it is not a plugin: it exports no jsonplug_entry"
                                 : flaw_of(*plugin);
    } catch (const std::runtime_error& failure) {
        flaw = failure.what();
    }
    if (!flaw.empty()) {
        throw Error(ErrorCode::plugin,
                    "cannot load " + detail::visible(file.string() + ": " + flaw));
    }
    return *plugin;
}

void register_plugin(const jsonplug_plugin& plugin) {
    if (const std::string flaw = flaw_of(plugin); !flaw.empty()) {
        throw Error(ErrorCode::plugin, "cannot register the plugin: " + flaw);
    }
    const std::string name = detail::lower_case(plugin.name);
    const bool is_format = detail::format_of(plugin) != nullptr;
    LinkedPlugins& linked = linked_plugins();
    const std::lock_guard lock(linked.mutex);
    (is_format ? linked.formats : linked.backends)[name] = &plugin;
    if (!is_format && linked.first.empty()) {
        linked.first = name;
    }
}

std::vector<BackendInfo> list_backends(const Config& config) {
    std::vector<BackendInfo> backends;
    for (const auto& [name, source] : detail::find_backends(config)) {
        backends.insert(name == detail::builtin_name ? backends.begin() : backends.end(),
                        describe(name, source));
    }
    return backends;
}

namespace detail {

const jsonplug_plugin* BackendSource::open() const {
    const jsonplug_plugin* plugin = file.empty() ? linked : &open_plugin(file);
    if (plugin != nullptr && format_of(*plugin) != nullptr) {
        throw Error(ErrorCode::plugin,
                    "cannot load " + visible(file.string()) +
                        ": it is a format, and not a JSON backend; put it into the sub-folder "
                        "\"formats\", or name it under [formats.NAME]");
    }
    return plugin;
}

std::string default_backend(const Config& config) {
    if (const std::lock_guard lock(linked_plugins().mutex); !linked_plugins().first.empty()) {
        return linked_plugins().first;
    }
    return find_backends(config).contains("native") ? "native" : std::string(builtin_name);
}

std::vector<fs::path> plugin_folders(const Config& config) {
    std::vector<fs::path> folders = config.plugin_dirs;
    if (fs::path installation = installation_folder(); !installation.empty()) {
        folders.push_back(std::move(installation));
    }
    return folders;
}

std::map<std::string, BackendSource> find_backends(const Config& config) {
    return find_plugins(builtin_name, config.plugins, &LinkedPlugins::backends,
                        plugin_folders(config));
}

std::map<std::string, BackendSource> find_formats(const Config& config) {
    std::vector<fs::path> folders = plugin_folders(config);
    for (fs::path& folder : folders) {
        folder /= "formats";
    }
    return find_plugins(json_format, config.formats, &LinkedPlugins::formats, folders);
}

const PluginConfig* settings_of(const std::map<std::string, PluginConfig>& entries,
                                const std::string& name) {
    const auto found = std::ranges::find_if(
        entries, [&](const auto& entry) { return lower_case(entry.first) == name; });
    return found != entries.end() ? &found->second : nullptr;
}

std::map<std::string, std::string> options_of(const std::map<std::string, PluginConfig>& entries,
                                              const std::string& name) {
    const PluginConfig* settings = settings_of(entries, name);
    return settings != nullptr ? settings->options : PluginConfig().options;
}

std::string_view library_version_of(const jsonplug_plugin& plugin) {
    const char* library = plugin.library_version != nullptr ? plugin.library_version() : nullptr;
    return library != nullptr ? library : "unknown";
}

Error error_in(const Config& config, ErrorCode code, std::string reason,
               std::initializer_list<std::string> keys) {
    for (const std::string& key : keys) {
        if (const auto line = config.lines.find(key); line != config.lines.end()) {
            return {code, std::move(reason), {}, {0, line->second, 0}, config.file.string()};
        }
    }
    return {code, std::move(reason), {}, {}, config.file.string()};
}

} // namespace detail
} // namespace jsonplug
