#pragma once

#include "support/system.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace jsonplug::test {

/// A new folder that is removed with this object.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const noexcept { return path_; }
    /// Makes a file in the folder, and the folders above it.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

std::string file_content(const std::filesystem::path& file);

/// A path under JSONPLUG_TEST_DATA. Where that is unset, the test is reported as skipped and
/// should return.
std::optional<std::filesystem::path> test_data(const std::filesystem::path& name);

} // namespace jsonplug::test
