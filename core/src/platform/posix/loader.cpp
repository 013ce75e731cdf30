#include "platform/loader.hpp"

#include "platform/keep_loaded.hpp"
#include "platform/posix/system.hpp"

#include <boost/dll/library_info.hpp>
#include <boost/dll/runtime_symbol_info.hpp>

#include <dlfcn.h>

#include <cerrno>
#include <fstream>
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

} // namespace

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

fs::path core_file() {
    static constexpr char in_core = 0;
    const char* library = library_with(&in_core);
    std::error_code unknown;
    return library != nullptr ? fs::weakly_canonical(library, unknown)
                              : dll::program_location(unknown);
}

void keep_loaded(const void* address) noexcept {
    if (const char* library = library_with(address)) {
        ::dlopen(library, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

} // namespace jsonplug::detail
