#include "platform/libraries.hpp"

#include "platform/loader.hpp"

#include <boost/dll/runtime_symbol_info.hpp>

#include <map>
#include <mutex>
#include <stdexcept>
#include <system_error>

namespace jsonplug::detail {

namespace dll = boost::dll;
namespace fs = std::filesystem;

namespace {

const fs::path& known_core_file() {
    static const auto& core = *new fs::path(core_file());
    return core;
}

// The loader's name for core may be relative, so it is resolved before the program can change its
// working directory.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
[[maybe_unused]] const fs::path& core_file_at_start = known_core_file();

} // namespace

constinit const char* installation_from_core = "jsonplug";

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
    const fs::path& core = known_core_file();
    // Without /proc a program cannot find itself, and must not take the working directory instead.
    return core.empty() ? core : (core.parent_path() / installation_from_core).lexically_normal();
}

fs::path executable_folder() {
    std::error_code unknown;
    return dll::program_location(unknown).parent_path();
}

} // namespace jsonplug::detail
