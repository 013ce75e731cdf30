#include "support/files.hpp"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <system_error>

namespace jsonplug::test {

namespace fs = std::filesystem;

CommandResult run_command(const std::string& command, std::string_view input) {
    const TemporaryFolder folder;
    const fs::path out = folder.path() / "out";
    const fs::path err = folder.path() / "err";
    const std::string redirected = "(" + command + "\n) <" + shell_word(folder.write("in", input)) +
                                   " >" + shell_word(out) + " 2>" + shell_word(err);
    // NOLINTNEXTLINE(bugprone-command-processor): these tests are about shell commands.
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

std::string run_words(const fs::path& program) {
    return JSONPLUG_EMULATOR " " + shell_word(program);
}

void set_variable(const std::string& name, const std::string& value) {
    if ((value.empty() ? ::unsetenv(name.c_str()) : ::setenv(name.c_str(), value.c_str(), 1)) !=
        0) {
        throw std::system_error(errno, std::generic_category(), name);
    }
}

void use_german_numbers(const fs::path& folder) {
    const CommandResult made =
        run_command("localedef -i de_DE -f ISO-8859-1 " + shell_word(folder / "de_DE"));
    set_variable("LOCPATH", folder.string());
    if (std::setlocale(LC_NUMERIC, "de_DE") == nullptr) {
        throw std::runtime_error("cannot make a German locale: " + made.err);
    }
}

GuardedPage::GuardedPage(std::size_t room)
    : reserved_(room + 3 * size()),
      start_(static_cast<char*>(
          ::mmap(nullptr, reserved_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    if (start_ == MAP_FAILED || ::mprotect(data(), size(), PROT_READ | PROT_WRITE) != 0) {
        throw std::system_error(errno, std::generic_category(), "mmap");
    }
}

GuardedPage::~GuardedPage() {
    ::munmap(start_, reserved_);
}

std::size_t GuardedPage::size() {
    return static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

} // namespace jsonplug::test
