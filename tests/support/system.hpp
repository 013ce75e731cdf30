#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

// What the tests need from the system. Each file in platform/ defines it for one.
namespace jsonplug::test {

struct CommandResult {
    int status;
    std::string out;
    std::string err;
};

/// Runs a command with `input` as its standard input. Except on Windows, a shell reads it.
CommandResult run_command(const std::string& command, std::string_view input = {});

/// A path as one word of a command.
std::string shell_word(const std::filesystem::path& path);

/// The start of a command that runs a program of this build, in an emulator if need be.
std::string run_words(const std::filesystem::path& program);

/// An empty value removes the variable.
void set_variable(const std::string& name, const std::string& value);

/// Makes the C library write a decimal comma. It may put files into the folder for that.
void use_german_numbers(const std::filesystem::path& folder);

/// Address space that faults on any access, except for its second page.
class GuardedPage {
public:
    /// `room` is the least that is reserved from the page's start.
    explicit GuardedPage(std::size_t room = 0);
    GuardedPage(const GuardedPage&) = delete;
    GuardedPage& operator=(const GuardedPage&) = delete;
    ~GuardedPage();

    static std::size_t size();
    char* data() const { return start_ + size(); }

private:
    std::size_t reserved_;
    char* start_;
};

} // namespace jsonplug::test
