#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>
#include <system_error>

namespace jsonplug::test {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    do {
        path_ = fs::temp_directory_path() / ("jsonplug-" + std::to_string(std::random_device()()));
    } while (!fs::create_directory(path_));
    path_ = fs::canonical(path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(const fs::path& name, std::string_view content) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream out(file, std::ios::binary);
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out << content << std::flush;
    return file;
}

std::string file_content(const fs::path& file) {
    const std::ifstream in(file, std::ios::binary);
    if (!in) {
        throw std::runtime_error("cannot open " + file.string());
    }
    std::ostringstream content;
    content << in.rdbuf();
    return std::move(content).str();
}

std::optional<fs::path> test_data(const fs::path& name) {
    const char* root = std::getenv("JSONPLUG_TEST_DATA");
    if (root == nullptr || *root == '\0') {
        // CTest looks for the first word.
        std::cout << "SKIPPED: JSONPLUG_TEST_DATA is not set\n";
        return std::nullopt;
    }
    return root / name;
}

} // namespace jsonplug::test
