#include "loading/catalogue.hpp"
#include "platform/environment.hpp"
#include "platform/libraries.hpp"
#include "text/numbers.hpp"
#include "text/wording.hpp"

#include <jsonplug/config.hpp>
#include <jsonplug/error.hpp>
#include <jsonplug/files.hpp>
#include <jsonplug/platform/paths.hpp>

#include <mended_toml.hpp>

#include <algorithm>
#include <sstream>

namespace jsonplug {
namespace {

namespace fs = std::filesystem;
using detail::in_quotes;

constexpr std::int64_t config_version = 1;

struct KnownKey {
    std::string_view table;
    std::string_view name;
};

/// "plugins.NAME" stands for each plugin's table, also under [formats].
constexpr KnownKey known_keys[] = {
    {"", "version"},
    {"", "backend"},
    {"", "writer"},
    {"", "fallback"},
    {"", "plugin_dirs"},
    {"", "limits"},
    {"", "read"},
    {"", "plugins"},
    {"", "formats"},
    {"", "shadow"},
    {"limits", "max_depth"},
    {"limits", "max_bytes"},
    {"limits", "max_growth"},
    {"read", "allow_comments"},
    {"read", "allow_trailing_commas"},
    {"read", "refuse_unknown_keys"},
    {"read", "refuse_repeated_keys"},
    {"read", "allow_repeated_keys"},
    {"read", "allow_near_misses"},
    {"read", "non_finite"},
    {"read", "replace_invalid_text"},
    {"shadow", "backend"},
    {"shadow", "sample_rate"},
    {"plugins.NAME", "path"},
    {"plugins.NAME", "options"},
};

Error config_error(const fs::path& file, std::string reason, const toml::source_region& where) {
    return {ErrorCode::config,
            std::move(reason),
            {},
            {0, where.begin.line, where.begin.column},
            file.string()};
}

/// One value of the file under its dotted key. Its accessors throw errors that name it.
class Setting {
public:
    Setting(Config& config, const toml::node& node, std::string key)
        : config_(&config), node_(&node), key_(std::move(key)) {}

    [[noreturn]] void refuse(const std::string& reason) const {
        throw config_error(config_->file, reason, node_->source());
    }

    template <class Apply> void with(std::string_view name, Apply apply) const {
        if (const toml::node* node = table().get(name)) {
            apply(child(name, *node));
        }
    }

    template <class Apply> void for_each_key(Apply apply) const {
        for (const auto& [name, node] : table()) {
            apply(std::string(name.str()), child(name.str(), node));
        }
    }

    template <class Apply> void for_each_element(Apply apply) const {
        if (!node_->is_array()) {
            wrong_type("an array of strings");
        }
        for (const toml::node& element : *node_->as_array()) {
            apply(Setting(*config_, element, "an element of " + key_));
        }
    }

    void check_keys(std::string_view table_name) const {
        std::vector<std::string_view> known;
        for (const KnownKey& key : known_keys) {
            if (key.table == table_name) {
                known.push_back(key.name);
            }
        }
        for (const auto& [name, node] : table()) {
            if (std::ranges::find(known, name.str()) == known.end()) {
                throw config_error(config_->file,
                                   "unknown key " + in_quotes(child(name.str(), node).key_) +
                                       help_for(name.str(), known),
                                   name.source());
            }
        }
    }

    std::string text() const {
        std::string content = exactly<std::string>("a string");
        if (content.empty() || content.find('\0') != std::string::npos) {
            refuse(key_ + " must not be empty or hold a NUL");
        }
        return content;
    }

    fs::path path() const {
        return (config_->file.parent_path() / detail::path_from_utf8(text())).lexically_normal();
    }
    bool boolean() const { return exactly<bool>("true or false"); }

    std::int64_t integer(std::int64_t least, std::int64_t most) const {
        const auto value = exactly<std::int64_t>("an integer");
        if (value < least || value > most) {
            refuse(key_ + " must be from " + std::to_string(least) + " to " + std::to_string(most) +
                   ", but is " + std::to_string(value));
        }
        return value;
    }

    double number() const {
        return node_->is_integer() ? static_cast<double>(exactly<std::int64_t>(""))
                                   : exactly<double>("a number");
    }

    std::string option_text() const {
        if (node_->is_boolean()) {
            return boolean() ? "true" : "false";
        }
        if (node_->is_integer()) {
            return std::to_string(exactly<std::int64_t>(""));
        }
        if (char digits[detail::longest_number]; node_->is_floating_point()) {
            return {digits, detail::format_real(number(), digits)};
        }
        return exactly<std::string>("a string, a number or a boolean");
    }

private:
    Setting child(std::string_view name, const toml::node& node) const {
        Setting setting(*config_, node, (key_.empty() ? key_ : key_ + ".") + detail::visible(name));
        config_->lines[detail::lower_case(setting.key_)] = node.source().begin.line;
        return setting;
    }

    static std::string help_for(std::string_view name, const std::vector<std::string_view>& known) {
        for (const KnownKey& key : known_keys) {
            if (key.name == name) {
                return key.table.empty()
                           ? "; it belongs at the top of the file, before the first [table]"
                           : "; it belongs under [" + std::string(key.table) + "]";
            }
        }
        const std::string close = detail::suggestion(name, known);
        return close.empty() ? "; expected " + detail::one_of_quoted(known) : close;
    }

    const toml::table& table() const {
        if (!node_->is_table()) {
            wrong_type("a table");
        }
        return *node_->as_table();
    }

    template <class T> T exactly(const char* expected) const {
        if (!node_->is<T>()) {
            wrong_type(expected);
        }
        return node_->as<T>()->get();
    }

    [[noreturn]] void wrong_type(const char* expected) const {
        std::ostringstream reason;
        reason << key_ << " must be " << expected << ", but is of type " << node_->type();
        refuse(reason.str());
    }

    Config* config_;
    const toml::node* node_;
    std::string key_;
};

/// `reserved` is the name that needs no plugin.
void read_plugins(const Setting& plugins, std::map<std::string, PluginConfig>& entries,
                  std::string_view reserved, const char* remark) {
    plugins.for_each_key([&](const std::string& name, const Setting& table) {
        table.check_keys("plugins.NAME");
        const auto [entry, added] = entries.try_emplace(detail::lower_case(name));
        if (!added || entry->first == reserved) {
            table.refuse("the name " + in_quotes(name) + " is taken already; " + remark);
        }
        PluginConfig& plugin = entry->second;
        table.with("path", [&](const Setting& path) { plugin.path = path.path(); });
        table.with("options", [&](const Setting& options) {
            options.for_each_key([&](const std::string& key, const Setting& value) {
                plugin.options[key] = value.option_text();
            });
        });
    });
}

void read_settings(const Setting& root, Config& config) {
    using S = const Setting&;
    root.with("version", [&](S version) {
        if (version.integer(1, INT32_MAX) != config_version) {
            version.refuse(
                "this config's version is newer than this jsonplug, which reads version " +
                std::to_string(config_version));
        }
    });
    root.check_keys("");
    root.with("backend", [&](S name) { config.backend = name.text(); });
    root.with("writer", [&](S name) { config.writer = name.text(); });
    root.with("fallback", [&](S names) {
        names.for_each_element([&](S name) { config.fallback.push_back(name.text()); });
    });
    root.with("plugin_dirs", [&](S folders) {
        folders.for_each_element([&](S folder) { config.plugin_dirs.push_back(folder.path()); });
    });
    root.with("limits", [&](S limits) {
        limits.check_keys("limits");
        limits.with("max_depth", [&](S depth) {
            config.limits.max_depth =
                static_cast<std::uint32_t>(depth.integer(1, Limits::highest_max_depth));
        });
        limits.with("max_growth", [&](S factor) {
            config.limits.max_growth = static_cast<std::uint32_t>(factor.integer(0, INT32_MAX));
        });
        limits.with("max_bytes", [&](S bytes) {
            config.limits.max_bytes = static_cast<std::size_t>(bytes.integer(1, PTRDIFF_MAX));
        });
    });
    root.with("read", [&](S read) {
        read.check_keys("read");
        const auto option = [&](std::string_view name, bool& value) {
            read.with(name, [&](S flag) { value = flag.boolean(); });
        };
        option("allow_comments", config.read.allow_comments);
        option("allow_trailing_commas", config.read.allow_trailing_commas);
        option("refuse_unknown_keys", config.read.refuse_unknown_keys);
        option("refuse_repeated_keys", config.read.refuse_repeated_keys);
        option("allow_repeated_keys", config.read.allow_repeated_keys);
        option("allow_near_misses", config.read.allow_near_misses);
        option("replace_invalid_text", config.read.replace_invalid_text);
        read.with("non_finite", [&](S spelling) {
            static constexpr std::array<std::string_view, 4> names{"refuse", "null", "literal",
                                                                   "text"};
            const auto found = std::ranges::find(names, spelling.text());
            if (found == names.end()) {
                spelling.refuse("read.non_finite must be " + detail::one_of_quoted(names));
            }
            config.read.non_finite = static_cast<NonFinite>(found - names.begin());
        });
    });
    root.with("shadow", [&](S shadow) {
        shadow.check_keys("shadow");
        shadow.with("backend", [&](S name) { config.shadow.backend = name.text(); });
        shadow.with("sample_rate", [&](S rate) { config.shadow.sample_rate = rate.number(); });
        if (config.shadow.backend.empty()) {
            shadow.refuse("[shadow] needs a backend");
        }
    });
    root.with("plugins", [&](S plugins) {
        read_plugins(plugins, config.plugins, "builtin", "names of backends ignore case");
    });
    root.with("formats", [&](S formats) {
        read_plugins(formats, config.formats, "json",
                     "names of formats ignore case, and `backend` selects JSON's plugin");
    });
}

void read_file(const fs::path& file, Config& config) {
    constexpr std::size_t largest_config = std::size_t{16} << 20U;
    std::string text;
    try {
        text = read_text(file, {.max_bytes = largest_config});
    } catch (const Error& error) {
        throw Error(ErrorCode::config, error.reason, {}, {}, error.file);
    }
    std::error_code has_no_real_path;
    config.file = fs::canonical(file, has_no_real_path);
    if (has_no_real_path) {
        config.file = fs::absolute(file);
    }
    try {
        const toml::table root = toml::parse(text);
        read_settings(Setting(config, root, ""), config);
    } catch (const toml::parse_error& error) {
        throw config_error(config.file, "invalid TOML: " + detail::visible(error.description()),
                           error.source());
    }
}

} // namespace

std::optional<fs::path> find_config() {
    if (const auto named = detail::environment("JSONPLUG_CONFIG")) {
        return detail::path_from_utf8(*named);
    }
    for (const fs::path& folder : {detail::executable_folder(), detail::installation_folder()}) {
        // A broken link counts as a config, so that it is reported.
        if (std::error_code missing;
            !folder.empty() && fs::exists(fs::symlink_status(folder / "plugins.toml", missing))) {
            return folder / "plugins.toml";
        }
    }
    return std::nullopt;
}

Config read_config(const std::optional<fs::path>& file) {
    Config config;
    if (const auto found = file ? file : find_config()) {
        read_file(*found, config);
    }
    if (const auto backend = detail::environment("JSONPLUG_BACKEND")) {
        config.backend = *backend;
        // Who names a backend for one run wants that one or an error.
        config.fallback.clear();
        config.lines.erase("backend");
    } else if (config.backend.empty()) {
        config.backend = detail::default_backend(config);
    }
    return config;
}

} // namespace jsonplug
