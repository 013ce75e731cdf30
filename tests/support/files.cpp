#include "support/files.hpp"

#include <sys/wait.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>

namespace jsonplug::test {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::string name = (fs::temp_directory_path() / "jsonplug-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), name);
    }
    path_ = fs::canonical(name);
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

CommandResult run_command(const std::string& command, std::string_view input) {
    const TemporaryFolder folder;
    const fs::path out = folder.path() / "out";
    const fs::path err = folder.path() / "err";
    const std::string redirected = "(" + command + "\n) <" + shell_word(folder.write("in", input)) +
                                   " >" + shell_word(out) + " 2>" + shell_word(err);
    const int status = std::system(redirected.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, file_content(out), file_content(err)};
}

std::string shell_word(const fs::path& path) {
    std::string word = "'";
    for (const char c : path.string()) {
        word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return word + "'";
}

} // namespace jsonplug::test
