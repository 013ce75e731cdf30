#include "platform/loader.hpp"

#include "platform/keep_loaded.hpp"

#include <boost/dll/library_info.hpp>
#include <boost/dll/runtime_symbol_info.hpp>

#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <cstdint>
#include <fstream>
#include <span>
#include <stdexcept>
#include <system_error>
#include <utility>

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

/// Null for an address in the program itself, which dladdr() would name by its argv[0].
const char* library_with(const void* address) noexcept {
    struct Search {
        std::uintptr_t address;
        bool is_program = true;
        const char* found = nullptr;
    } search{reinterpret_cast<std::uintptr_t>(address)};

    const auto visit = [](dl_phdr_info* file, std::size_t /*size*/, void* context) {
        Search& wanted = *static_cast<Search*>(context);
        const bool is_program = std::exchange(wanted.is_program, false);
        for (const auto& segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
            if (segment.p_type == PT_LOAD &&
                wanted.address - file->dlpi_addr - segment.p_vaddr < segment.p_memsz) {
                wanted.found = is_program ? nullptr : file->dlpi_name;
                return 1;
            }
        }
        return 0;
    };
    ::dl_iterate_phdr(visit, &search);
    return search.found;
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
