#include "scaffold.hpp"

#include "platform/system.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <vector>

namespace jsonplug::sdk {
namespace {

namespace fs = std::filesystem;

struct Template {
    /// A kind of project, or "common" to the backends of both languages.
    std::string_view group;
    std::string_view file;
    std::string_view content;
};

constexpr Template templates[] = {
#include "templates.inc"
};

void check_name(const std::string& name) {
    if (name.find_first_of("abcdefghijklmnopqrstuvwxyz") != 0 ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
        throw std::invalid_argument('"' + name +
                                    "\" cannot name a plugin: use a lower-case letter followed by "
                                    "lower-case letters, digits, _ and -");
    }
    if (name == "builtin" || name == "json") {
        throw std::invalid_argument('"' + name + "\" cannot name a plugin: core has that name");
    }
}

void fill_in(std::string& text, std::string_view blank, std::string_view value) {
    for (auto at = text.find(blank); at != std::string::npos; at = text.find(blank, at)) {
        text.replace(at, blank.size(), value);
    }
}

void create_file(const fs::path& file, std::string_view content) {
    // A file may have appeared in the meantime.
    std::FILE* out = cli::create_new_file(file);
    const bool written =
        out != nullptr && std::fwrite(content.data(), 1, content.size(), out) == content.size();
    if (out == nullptr || std::fclose(out) != 0 || !written) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + file.string());
    }
}

} // namespace

void scaffold(const std::string& name, const std::string& kind) {
    check_name(name);
    const fs::path folder = name;
    std::vector<Template> chosen;
    for (const Template& each : templates) {
        if (each.group != kind && (each.group != "common" || kind == "format")) {
            continue;
        }
        if (const fs::path file = folder / each.file; fs::exists(fs::symlink_status(file))) {
            throw std::runtime_error(file.string() + " already exists; nothing was written");
        }
        chosen.push_back(each);
    }
    if (std::error_code error; !fs::create_directory(folder, error) && error) {
        throw std::system_error(error, "cannot make the folder " + name);
    }
    for (const Template& each : chosen) {
        std::string content(each.content);
        fill_in(content, "@NAME@", name);
        fill_in(content, "@SUFFIX@", JSONPLUG_SUFFIX);
        fill_in(content, "@EXTENSION@", kind);
        fill_in(content, "@LANGUAGE@", kind == "c" ? "C" : "CXX");
        create_file(folder / each.file, content);
    }
}

} // namespace jsonplug::sdk
