#include "cli/own_config.hpp"

#include <jsonplug/files.hpp>

#include <algorithm>
#include <stdexcept>

namespace jsonplug::cli {
namespace {

namespace fs = std::filesystem;

/// A Config has whole paths, so those that its text lacks were relative there.
bool has_relative_paths(const Config& config, const std::string& text) {
    std::vector<fs::path> paths = config.plugin_dirs;
    for (const auto* plugins : {&config.plugins, &config.formats}) {
        for (const auto& [name, plugin] : *plugins) {
            paths.push_back(plugin.path);
        }
    }
    return std::ranges::any_of(
        paths, [&](const fs::path& path) { return text.find(path.string()) == std::string::npos; });
}

} // namespace

OwnConfig::OwnConfig(const Config& config, bool is_named)
    : is_named_(is_named), file_(is_named ? config.file : fs::absolute("plugins.toml")) {
    if (is_named) {
        return;
    }
    const auto refuse = [&](const char* reason) {
        throw std::invalid_argument("--select leaves " + config.file.string() +
                                    " alone, since all programs share it, and " + reason +
                                    "; name a config of your own with --config");
    };
    std::error_code ignored;
    if (equivalent(file_, config.file, ignored)) {
        refuse("it is the plugins.toml of this folder too");
    }
    if (exists(symlink_status(file_, ignored))) {
        // It is only checked: a config in the working folder is never trusted to name plugins.
        read_config(file_);
    } else if (!config.file.empty()) {
        first_content_ = read_text(config.file);
        if (has_relative_paths(config, first_content_)) {
            refuse("a copy would lose its relative paths");
        }
    }
}

std::string OwnConfig::write(const bench::Selection& selection) const {
    const bool is_new = !is_named_ && !exists(file_);
    if (is_new) {
        replace_file(file_, first_content_);
    }
    const bool changed = bench::write_selection(file_, selection);
    return file_.string() +
           (is_new    ? " is new: it reads with "
            : changed ? " now reads with "
                      : " is unchanged: it reads with ") +
           selection.backend + " and writes with " + selection.writer + ".\n" +
           (is_named_ ? "" : "Put it beside your program, or name it in JSONPLUG_CONFIG.\n");
}

} // namespace jsonplug::cli
