#include "platform/posix/programs.hpp"

#include <jsonplug/error.hpp>

#include <boost/dll/runtime_symbol_info.hpp>

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#ifdef __APPLE__
// No header declares it there.
extern "C" char** environ;
#endif

namespace jsonplug::cli {
namespace {

namespace fs = std::filesystem;

void* loaded(void* address) {
    if (address == nullptr) {
        throw Error(ErrorCode::plugin,
                    "cannot load the compiled code: " + std::string(::dlerror()));
    }
    return address;
}

} // namespace

fs::path executable_folder() {
    return boost::dll::program_location().parent_path();
}

bool run_program(std::vector<std::string> command) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) {
        words.push_back(word.data());
    }
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    const int error = ::posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category());
    }
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

ScratchFolder::ScratchFolder() {
    std::string name = (absolute(fs::temp_directory_path()) / "jsonplug-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) {
        throw Error(ErrorCode::io,
                    "cannot make a temporary folder: " + std::generic_category().message(errno))
            .in_file(name);
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

Module::Module(const fs::path& file)
    : handle_(loaded(::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL))) {}

void* Module::symbol(const std::string& name) const {
    return loaded(::dlsym(handle_, name.c_str()));
}

} // namespace jsonplug::cli
