#include "input_formats.hpp"

#include <jsonplug/error.hpp>

#include <algorithm>
#include <cctype>

namespace jsonplug::cli {

std::shared_ptr<const JsonObjectSerializer> load_builtin(const Config& config) {
    return load(Config{.backend = "builtin", .limits = config.limits, .read = config.read});
}

std::string extension_of(const std::filesystem::path& file) {
    std::string extension = file.extension().string().erase(0, 1);
    for (char& c : extension) {
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    return extension;
}

std::optional<std::string> format_by_extension(const std::filesystem::path& file,
                                               const Config& config) {
    const std::string extension = extension_of(file);
    // These need no plugin to be loaded.
    if (file == "-" || extension == "json" || extension == "jsonl" || extension == "ndjson") {
        return "json";
    }
    for (const FormatInfo& format : list_formats(config)) {
        if (std::ranges::count(format.extensions, extension) > 0) {
            return format.name;
        }
    }
    return std::nullopt;
}

FormatInfo named_format(const std::string& name, const char* option, const Config& config) {
    try {
        return find_format(name, config);
    } catch (const Error& error) {
        throw error.line == 0 ? error.in_file(option) : error;
    }
}

std::shared_ptr<const JsonObjectSerializer>
format_of(const std::filesystem::path& file, const std::string& from, const Config& config) {
    const std::string name = from.empty() ? format_by_extension(file, config).value_or("json")
                                          : named_format(from, "--from", config).name;
    return name == "json" ? nullptr : load_format(name, config);
}

} // namespace jsonplug::cli
