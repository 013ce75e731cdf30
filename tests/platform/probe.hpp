#pragma once

#include "support/files.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::test {

/// Copies the probe plugin and the library that it needs into a new folder, and names the copy.
inline std::filesystem::path copy_probe(const std::filesystem::path& folder) {
    std::filesystem::create_directories(folder);
    std::filesystem::copy(HELPER_FILE, folder);
    std::filesystem::copy(PROBE_FILE, folder);
    return folder / std::filesystem::path(PROBE_FILE).filename();
}

} // namespace jsonplug::test
