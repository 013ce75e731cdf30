#pragma once

#include <jsonplug/abi/format.h>
#include <jsonplug/backends.hpp>
#include <jsonplug/formats.hpp>

namespace jsonplug::test {

/// Loads a format of this build without its `direct` extension, so that every document goes through
/// events. One thread only.
inline std::shared_ptr<const JsonObjectSerializer> load_events_only(const std::string& format,
                                                                    const Config& config = {}) {
    // Core keeps the tables that it finds while loading, so one entry serves every format in turn.
    static const jsonplug_plugin* latest = nullptr;
    static std::map<std::string, jsonplug_plugin> entries;
    latest = &open_plugin(find_format(format, config).file);
    jsonplug_plugin& entry = entries[format] = *latest;
    entry.name = "without direct";
    entry.extension = [](const char* id, std::uint32_t revision) {
        return std::string_view(id) == JSONPLUG_FORMAT_ID ? latest->extension(id, revision)
                                                          : nullptr;
    };
    register_plugin(entry);
    return load_format(entry.name, config);
}

} // namespace jsonplug::test
