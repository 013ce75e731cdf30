#include "commands.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/formats.hpp>
#include <jsonplug/serializer.hpp>

#include <algorithm>
#include <cstdlib>

namespace jsonplug::cli {
namespace {

using Line = std::vector<std::string>;

std::string aligned(const std::vector<Line>& lines) {
    std::string text;
    for (const Line& line : lines) {
        for (std::size_t x = 0; x < line.size(); ++x) {
            const auto width = [x](const Line& each) { return each[x].size(); };
            text += line[x];
            text.append(width(*std::ranges::max_element(lines, {}, width)) - width(line) +
                            (x == 0 ? 1 : 2),
                        ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

std::string spaced(const std::vector<std::string>& words, const char* prefix) {
    std::string text;
    for (const std::string& word : words) {
        text.append(text.empty() ? "" : " ").append(prefix).append(word);
    }
    return text;
}

/// The table of formats. Those that cannot be loaded are added to `unloadable`.
std::string formats_of(const Config& config, std::string& unloadable) {
    std::vector<Line> lines{{"", "FORMAT", "VERSION", "MEDIA TYPE", "EXTENSIONS", "FILE"}};
    for (const FormatInfo& format : list_formats(config)) {
        if (!format.problem.empty()) {
            unloadable +=
                "the format " + format.name + " cannot be loaded: " + format.problem + "\n";
            continue;
        }
        lines.push_back({"", format.name, format.library_version,
                         format.media_types.empty() ? "" : format.media_types.front(),
                         spaced(format.extensions, "."), format.file.string()});
    }
    return aligned(lines);
}

std::string origin_of(const Config& config) {
    std::string text = "config: " + (config.file.empty() ? "none" : config.file.string());
    const char* chosen = std::getenv("JSONPLUG_BACKEND");
    if (chosen != nullptr && *chosen != '\0') {
        text += " (JSONPLUG_BACKEND overrides its backend)";
    }
    return text + "\n";
}

} // namespace

Status list(const Config& config) {
    // The list helps most when the selected backend does not load, so that error comes last.
    std::shared_ptr<const JsonObjectSerializer> selected;
    std::optional<Error> problem;
    try {
        selected = load(config);
    } catch (const Error& error) {
        problem = error;
    }

    std::vector<Line> lines{{"", "NAME", "VERSION", "INPUT", "WRITER", "DIRECT", "FILE"}};
    std::string unloadable;
    for (const BackendInfo& backend : list_backends(config)) {
        if (!backend.problem.empty()) {
            unloadable += backend.name + " cannot be loaded: " + backend.problem + "\n";
            continue;
        }
        lines.push_back({selected && selected->name() == backend.name ? "*" : "", backend.name,
                         backend.library_version, backend.takes_span ? "span" : "stream",
                         backend.has_writer ? "own" : "core", backend.has_direct ? "yes" : "no",
                         backend.file.string()});
    }
    const std::string formats = formats_of(config, unloadable);
    print(aligned(lines) + "\n" + formats + "\n" + unloadable);
    if (selected) {
        print("selected: " + selected->name() + ", writing with " + selected->writer_name() + "\n");
    }
    print(origin_of(config));
    return problem ? report(*problem) : success;
}

} // namespace jsonplug::cli
