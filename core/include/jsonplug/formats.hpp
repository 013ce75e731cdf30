#pragma once

#include <jsonplug/config.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Serializers for CBOR, MessagePack, BSON and any other format that has a plugin.
namespace jsonplug {

/// Loads a format by its name ("cbor", "json") or by a media type ("application/cbor"). Letter case
/// and a media type's parameters are ignored. The config gives the limits, the read options and
/// JSON's backend; without one it is that of `read_config()`. Throws Error, which for an unknown
/// format lists the known ones.
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer> load_format(std::string_view format);
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer> load_format(std::string_view format,
                                                                     const Config& config);

/// What `list_formats` tells of one format.
struct FormatInfo {
    std::string name;
    /// Empty for `json` and for a plugin that is linked into the program.
    std::filesystem::path file;
    /// Why it cannot be loaded. The members below are set only where this is empty.
    std::string problem;
    std::string library_version;
    /// In lower case, the usual one first. An extension has no dot.
    std::vector<std::string> media_types;
    std::vector<std::string> extensions;
};

/// Describes the format that `load_format` would load. Throws Error as that does.
JSONPLUG_API FormatInfo find_format(std::string_view format, const Config& config);

/// Loads and describes every format that the config can find: `json`, then the rest by name.
JSONPLUG_API std::vector<FormatInfo> list_formats(const Config& config);

} // namespace jsonplug
