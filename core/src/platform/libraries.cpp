#include "platform/libraries.hpp"

#include <boost/dll/library_info.hpp>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include <dlfcn.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <stdexcept>
#include <system_error>

namespace jsonplug::detail {
namespace {

namespace dll = boost::dll;
namespace fs = std::filesystem;

/// The system's loader would map the missing part of a file that is cut off, and the process would
/// die on touching it.
void require_whole_library(const fs::path& file) {
    if (!std::ifstream(file)) {
        throw std::system_error(errno, std::generic_category(), "the file cannot be read");
    }
    const char* flaw = "it is not a plugin, nor a shared library for this system";
    try {
        dll::library_info library(file);
        // The table of sections is the last thing in the file.
        flaw = "the file is cut off; copy or build it again";
        library.sections();
    } catch (const std::runtime_error&) {
        throw std::runtime_error(flaw);
    }
}

dll::shared_library load_library(const fs::path& file) {
    require_whole_library(file);
    std::error_code error;
    // With lazy binding, a missing symbol would end the process at its first use.
    dll::shared_library library(file, error, dll::load_mode::rtld_now | dll::load_mode::rtld_local);
    if (error) {
        // On this system the error code is always "Bad file descriptor".
        const char* cause = ::dlerror();
        throw std::runtime_error("the system refuses it, most likely for a missing dependency (" +
                                 (cause != nullptr ? cause : error.message()) + ")");
    }
    return library;
}

} // namespace

const void* load_symbol(const fs::path& library, const char* symbol) {
    // Never destroyed: states and plans of a plugin may be in use until the process ends.
    static auto& loaded = *new std::map<fs::path, dll::shared_library>;
    static auto& loading = *new std::recursive_mutex;
    const std::lock_guard lock(loading);

    std::error_code error;
    // A relative path would send the system searching.
    const fs::path file = fs::canonical(library, error);
    if (error || !fs::is_regular_file(file, error)) {
        throw std::runtime_error(error == std::errc::no_such_file_or_directory
                                     ? "the file does not exist"
                                 : error ? error.message()
                                         : "it is not a file");
    }
    dll::shared_library& handle = loaded[file];
    if (!handle.is_loaded()) {
        handle = load_library(file);
    }
    return handle.has(symbol) ? &handle.get<const char>(symbol) : nullptr;
}

std::optional<std::string> plugin_name_of(const fs::path& file) {
    constexpr std::string_view prefix = "libjsonplug_";
    const std::string stem = file.stem().string();
    if (file.extension() != dll::shared_library::suffix() || !stem.starts_with(prefix)) {
        return std::nullopt;
    }
    return stem.substr(prefix.size());
}

fs::path installation_folder() {
    // Worked out once, since a relative path would change with the working directory.
    static const auto& folder =
        *new fs::path(fs::weakly_canonical(dll::this_line_location()).parent_path() / "jsonplug");
    return folder;
}

fs::path executable_folder() {
    std::error_code unknown;
    return dll::program_location(unknown).parent_path();
}

const char* environment(const char* name) noexcept {
#ifdef __GLIBC__
    const char* value = ::secure_getenv(name);
#else
    const char* value = std::getenv(name);
#endif
    return value == nullptr || *value == '\0' ? nullptr : value;
}

} // namespace jsonplug::detail
