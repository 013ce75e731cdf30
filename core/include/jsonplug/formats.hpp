#pragma once

#include <jsonplug/config.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Serializers for YAML, TOML, CBOR, MessagePack, BSON and any other format that has a plugin.
namespace jsonplug {

/// Loads a format by its name ("cbor", "json") or by a media type ("application/cbor"). Letter case
/// and a media type's parameters are ignored. The config gives the limits, the read options and
/// JSON's backend; without one it is that of `read_config()`. Throws Error, which for an unknown
/// format lists the known ones.
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer> load_format(std::string_view format);
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer> load_format(std::string_view format,
                                                                     const Config& config);

/// The same two, which return their error.
JSONPLUG_API Result<std::shared_ptr<const JsonObjectSerializer>>
try_load_format(std::string_view format);
JSONPLUG_API Result<std::shared_ptr<const JsonObjectSerializer>>
try_load_format(std::string_view format, const Config& config);

/// Loads the format that has the file's extension, in any letter case. Throws Error, which names
/// the file and lists the known extensions.
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer>
load_format_for(const std::filesystem::path& file);
JSONPLUG_API std::shared_ptr<const JsonObjectSerializer>
load_format_for(const std::filesystem::path& file, const Config& config);
/// The first of these, which returns its error.
JSONPLUG_API Result<std::shared_ptr<const JsonObjectSerializer>>
try_load_format_for(const std::filesystem::path& file);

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
    /// Whether people can read it.
    bool is_text = false;
    /// Of a text format: what stands between the documents of one file. None if a file has only
    /// one.
    std::optional<std::string> separator{};
    /// Whether its documents can follow one another, as `read_records` needs.
    bool has_sequences = false;
};

/// Describes the format that `load_format` would load. Throws Error as that does.
JSONPLUG_API FormatInfo find_format(std::string_view format, const Config& config);

/// Loads and describes every format that the config can find: `json`, then the rest by name.
JSONPLUG_API std::vector<FormatInfo> list_formats(const Config& config);

/// The media type to answer an HTTP `Accept` header with, for `load_format` and `Content-Type`.
/// Nothing if the header accepts no format that loads. An empty header accepts all, and JSON wins a
/// tie between wildcards. Without a config it is that of `read_config()`.
JSONPLUG_API std::optional<std::string> negotiate_format(std::string_view accept);
JSONPLUG_API std::optional<std::string> negotiate_format(std::string_view accept,
                                                         const Config& config);

} // namespace jsonplug
