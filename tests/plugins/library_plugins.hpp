#pragma once

#include "support/catch.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace jsonplug::test {

/// The plugins over other people's libraries that this build has.
inline const std::vector<std::string> library_plugins{LIBRARY_PLUGINS};

/// For tests of one plugin, which are reported as skipped without it.
inline bool is_built(const std::string& name) {
    const bool built = std::ranges::count(library_plugins, name) > 0;
    std::cout << (built ? "" : "SKIPPED: the " + name + " plugin is not built\n");
    return built;
}

inline std::filesystem::path plugin_file(const std::string& name) {
    return std::filesystem::path(PLUGIN_DIR) / ("libjsonplug_" + name + PLUGIN_SUFFIX);
}

inline auto load_plugin(const std::string& name, const Limits& limits = {}) {
    return load(Config{.backend = name, .limits = limits});
}

inline std::vector<double> random_doubles() {
    std::mt19937_64 engine(7);
    std::vector<double> values;
    while (values.size() < 5000) {
        if (const auto value = std::bit_cast<double>(engine()); std::isfinite(value)) {
            values.push_back(value);
        }
    }
    return values;
}

} // namespace jsonplug::test

/// Runs the rest of a test for each plugin, which is loaded as `json`.
#define FOR_EACH_PLUGIN(json, ...)                                                                 \
    const std::string plugin = GENERATE(from_range(library_plugins));                              \
    CAPTURE(plugin);                                                                               \
    const auto json = load_plugin(plugin __VA_OPT__(, ) __VA_ARGS__)
