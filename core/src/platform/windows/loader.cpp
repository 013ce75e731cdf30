#include "platform/loader.hpp"

#include "platform/keep_loaded.hpp"

#include <boost/dll/runtime_symbol_info.hpp>

#include <windows.h>

#include <stdexcept>
#include <system_error>

namespace jsonplug::detail {

namespace dll = boost::dll;

dll::shared_library load_library(const std::filesystem::path& file) {
    // Otherwise Windows tells of a damaged file in a window, and waits for a click.
    DWORD usual_mode = 0;
    ::SetThreadErrorMode(SEM_FAILCRITICALERRORS, &usual_mode);
    std::error_code error;
    // The plugin's own DLLs may then lie beside it.
    dll::shared_library library(file, error, dll::load_mode::load_with_altered_search_path);
    ::SetThreadErrorMode(usual_mode, nullptr);

    if (error.value() == ERROR_MOD_NOT_FOUND || error.value() == ERROR_PROC_NOT_FOUND) {
        throw std::runtime_error("the system refuses it for a missing dependency: a DLL that it "
                                 "needs is too old, or is neither beside it nor on PATH");
    }
    if (error.value() == ERROR_BAD_EXE_FORMAT) {
        throw std::runtime_error("it is cut off, or not a plugin, nor a DLL for this system");
    }
    if (error) {
        throw std::system_error(error, "the system refuses it");
    }
    return library;
}

std::filesystem::path core_file() {
    static constexpr char in_core = 0;
    return dll::symbol_location(in_core);
}

void keep_loaded(const void* address) noexcept {
    HMODULE library = nullptr;
    ::GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                         static_cast<const wchar_t*>(address), &library);
}

} // namespace jsonplug::detail
