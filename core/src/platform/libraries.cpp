#include "platform/libraries.hpp"

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include <link.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <stdexcept>

namespace jsonplug::detail {
namespace {

namespace dll = boost::dll;
namespace fs = std::filesystem;

/// The cause is in the text from dlerror; the error code is always "Bad file descriptor".
std::string explain(std::string text) {
    if (const std::size_t at = text.find(": ", text.find("(dlerror")); at != std::string::npos) {
        text.erase(0, at + 2);
        text.erase(std::min(text.rfind("): "), text.size()));
    }
    const auto mentions = [&](std::string_view part) {
        return text.find(part) != std::string::npos;
    };
    if (mentions("No such file") || mentions("undefined symbol") || mentions("not found")) {
        return "it has a missing dependency (" + text + ")";
    }
    return (mentions("ELF") || mentions("too short") || mentions("executable")
                ? "it is not a plugin, nor a shared library for this machine ("
                : "the system cannot load it (") +
           text + ")";
}

/// The loader would map the missing part, and the process would die on touching it.
bool is_cut_off(const fs::path& library) {
    std::ifstream file(library, std::ios::binary);
    ElfW(Ehdr) header{};
    ElfW(Phdr) segment{};
    if (!file.read(reinterpret_cast<char*>(&header), sizeof header) ||
        std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_phentsize != sizeof segment) {
        return false;
    }
    const std::uintmax_t size = fs::file_size(library);
    file.seekg(static_cast<std::streamoff>(header.e_phoff));
    for (unsigned i = 0; i < header.e_phnum; ++i) {
        if (!file.read(reinterpret_cast<char*>(&segment), sizeof segment) ||
            (segment.p_type == PT_LOAD && segment.p_offset + segment.p_filesz > size)) {
            return true;
        }
    }
    return false;
}

} // namespace

const void* load_symbol(const fs::path& library, const char* symbol) {
    // Never destroyed: states and plans of a plugin may be in use until the process ends.
    static auto& loaded = *new std::map<fs::path, dll::shared_library>;
    static std::recursive_mutex loading;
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
        if (is_cut_off(file)) {
            throw std::runtime_error("the file is cut off; copy or build it again");
        }
        try {
            // With lazy binding, a missing symbol would end the process at its first use.
            handle.load(file, dll::load_mode::rtld_now | dll::load_mode::rtld_local);
        } catch (const std::runtime_error& failure) {
            throw std::runtime_error(explain(failure.what()));
        }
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
    static const fs::path folder =
        fs::weakly_canonical(dll::this_line_location()).parent_path() / "jsonplug";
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
