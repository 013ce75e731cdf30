#pragma once

#include <filesystem>
#include <string>

namespace jsonplug::test {

/// The file of a plugin that is built for these tests.
inline std::filesystem::path test_plugin(const std::string& name) {
    return std::filesystem::path(TEST_PLUGIN_DIR) / ("libjsonplug_" + name + ".so");
}

} // namespace jsonplug::test
