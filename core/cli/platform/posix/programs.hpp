#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What the tools need from the system to compile code and load it.
namespace jsonplug::cli {

std::filesystem::path executable_folder();

/// Finds the first word on PATH, and runs it without a shell. All that it prints goes to standard
/// error. Returns whether it succeeded, and throws std::system_error if it cannot be started.
bool run_program(std::vector<std::string> command);

/// A new folder that only this user can enter. It is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const noexcept { return path_; }

private:
    std::filesystem::path path_;
};

/// A shared library, which stays loaded for good. Its functions throw Error.
class Module {
public:
    explicit Module(const std::filesystem::path& file);

    template <class Function> Function* function(const std::string& name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

private:
    void* symbol(const std::string& name) const;

    void* handle_;
};

} // namespace jsonplug::cli
