#include "backend/engine.hpp"

#include "loading/catalogue.hpp"
#include "text/wording.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/formats.hpp>

#include <algorithm>

namespace jsonplug {
namespace {

using detail::in_quotes;
using detail::json_format;
using Sources = std::map<std::string, detail::BackendSource>;

std::vector<std::string> names_in(const char* const* list) {
    std::vector<std::string> names;
    for (; list != nullptr && *list != nullptr; ++list) {
        names.push_back(detail::lower_case(*list));
    }
    return names;
}

/// Throws Error.
const jsonplug_plugin& open_format(const detail::BackendSource& source) {
    const jsonplug_plugin& plugin = source.file.empty() ? *source.linked : open_plugin(source.file);
    if (detail::format_of(plugin) == nullptr) {
        throw Error(ErrorCode::plugin, "cannot load " + detail::visible(source.file.string()) +
                                           ": it is a JSON backend, and not a format");
    }
    return plugin;
}

FormatInfo describe_format(const std::string& name, const detail::BackendSource& source) {
    if (name == json_format) {
        return {name, {}, {},  std::string(version()), {"application/json"}, {"json"},
                true, "", true};
    }
    FormatInfo info{name, source.file, {}, {}, {}, {}};
    try {
        const jsonplug_plugin& plugin = open_format(source);
        info.library_version = detail::library_version_of(plugin);
        info.media_types = names_in(detail::format_of(plugin)->media_types);
        info.extensions = names_in(detail::format_of(plugin)->extensions);
        if (const jsonplug_text_format* text = detail::text_format_of(plugin)) {
            info.is_text = true;
            if (text->separator != nullptr) {
                info.separator = text->separator;
            }
        }
        info.has_sequences = detail::has_sequences(*detail::format_of(plugin));
    } catch (const Error& error) {
        info.problem = error.reason;
    }
    return info;
}

std::vector<FormatInfo> describe_all(const Sources& sources) {
    std::vector<FormatInfo> formats;
    for (const auto& [name, source] : sources) {
        formats.insert(name == json_format ? formats.begin() : formats.end(),
                       describe_format(name, source));
    }
    return formats;
}

/// In lower case, and without parameters and the blanks around it.
std::string plain_name(std::string_view format) {
    format = format.substr(0, format.find(';'));
    format.remove_prefix(std::min(format.find_first_not_of(" \t"), format.size()));
    return detail::lower_case(format.substr(0, format.find_last_not_of(" \t") + 1));
}

/// As an Accept header is. Taking its first entry could give a format that the sender ruled out.
bool is_list(std::string_view format) {
    bool is_quoted = false;
    for (std::size_t i = 0; i < format.size(); ++i) {
        if (format[i] == ',' && !is_quoted) {
            return true;
        }
        is_quoted = is_quoted != (format[i] == '"');
        i += is_quoted && format[i] == '\\' ? 1 : 0;
    }
    return false;
}

Error unknown_format(std::string_view wanted, const std::vector<FormatInfo>& formats) {
    std::vector<std::string_view> names;
    std::string known;
    for (const FormatInfo& format : formats) {
        names.emplace_back(format.name);
        known.append(known.empty() ? "" : ", ").append(format.name);
        if (!format.problem.empty()) {
            known += " (" + format.problem + ')';
        } else if (!format.media_types.empty()) {
            known += " (" + format.media_types.front() + ')';
        }
    }
    return {ErrorCode::plugin, "unknown format " + in_quotes(wanted) + "; the known ones are " +
                                   detail::visible(known) +
                                   detail::suggestion(plain_name(wanted), names)};
}

/// A name loads no plugin. A media type is looked for in all of them, first in the config's.
const Sources::value_type& find(std::string_view wanted, const Sources& sources,
                                const Config& config) {
    if (is_list(wanted)) {
        throw Error(ErrorCode::plugin, "expected one format or media type, found the list " +
                                           in_quotes(wanted) +
                                           "; negotiate_format chooses from one");
    }
    const std::string name = plain_name(wanted);
    if (const auto found = sources.find(name); found != sources.end()) {
        return *found;
    }
    const std::vector<FormatInfo> formats = describe_all(sources);
    auto found = sources.end();
    for (const FormatInfo& format : formats) {
        if (std::ranges::count(format.media_types, name) != 0 &&
            (found == sources.end() ||
             detail::settings_of(config.formats, format.name) != nullptr)) {
            found = sources.find(format.name);
        }
    }
    // RFC 6838 lets a suffix name the format, as in application/problem+json.
    if (const std::size_t plus = name.rfind('+');
        found == sources.end() && plus != std::string::npos && name.find('/') < plus) {
        found = sources.find(name.substr(plus + 1));
    }
    return found != sources.end() ? *found : throw unknown_format(wanted, formats);
}

Error cannot_load(const Config& config, const std::string& name, const std::string& reason) {
    return detail::error_in(config, ErrorCode::plugin, "format " + in_quotes(name) + ": " + reason,
                            {"formats." + name + ".path"});
}

} // namespace

std::vector<FormatInfo> list_formats(const Config& config) {
    return describe_all(detail::find_formats(config));
}

FormatInfo find_format(std::string_view format, const Config& config) {
    const Sources sources = detail::find_formats(config);
    const auto& [name, source] = find(format, sources, config);
    FormatInfo info = describe_format(name, source);
    return info.problem.empty() ? info : throw cannot_load(config, name, info.problem);
}

std::shared_ptr<const JsonObjectSerializer> load_format_for(const std::filesystem::path& file) {
    return load_format_for(file, read_config());
}

std::shared_ptr<const JsonObjectSerializer> load_format_for(const std::filesystem::path& file,
                                                            const Config& config) {
    const std::string extension = detail::lower_case(file.extension().string()).erase(0, 1);
    const Sources sources = detail::find_formats(config);
    // A format that is named as the extension is spares loading the others.
    if (sources.contains(extension)) {
        return load_format(extension, config);
    }
    std::string known;
    for (const FormatInfo& format : describe_all(sources)) {
        for (const std::string& each : format.extensions) {
            if (each == extension) {
                return load_format(format.name, config);
            }
            known += (known.empty() ? "." : ", .") + each;
        }
    }
    throw Error(ErrorCode::plugin,
                "its extension tells no format; those that are installed have " +
                    detail::visible(known),
                {}, {}, file.string());
}

std::shared_ptr<const JsonObjectSerializer> load_format(std::string_view format) {
    return load_format(format, read_config());
}

std::shared_ptr<const JsonObjectSerializer> load_format(std::string_view format,
                                                        const Config& config) {
    const Sources sources = detail::find_formats(config);
    const auto& [name, source] = find(format, sources, config);
    if (name == json_format) {
        return load(config);
    }
    const auto options = detail::options_of(config.formats, name);
    std::shared_ptr<const detail::Backend> backend;
    try {
        backend = std::make_shared<detail::Backend>(name, open_format(source), options);
    } catch (const Error& failure) {
        throw cannot_load(config, name, failure.reason);
    } catch (const std::runtime_error& failure) {
        throw options.empty() ? cannot_load(config, name, failure.what())
                              : detail::error_in(config, ErrorCode::config,
                                                 "format " + in_quotes(name) +
                                                     " refuses its options: " + failure.what(),
                                                 {"formats." + name + ".options"});
    }
    return detail::Engine::serializer(std::make_unique<detail::Engine>(
        backend, backend, config.limits, config.read, config.on_warning));
}

} // namespace jsonplug
