#pragma once

#include <windows.h>

#include <filesystem>
#include <string>

namespace jsonplug::sdk::platform {

/// The name of the loaded file that holds the address, or empty.
inline std::string name_of_file_with(const void* address) {
    constexpr DWORD longest_path = 32'767;
    constexpr DWORD by_address =
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    HMODULE file = nullptr;
    if (!::GetModuleHandleExW(by_address, static_cast<const wchar_t*>(address), &file)) {
        return {};
    }
    std::wstring path(longest_path, L'\0');
    path.resize(::GetModuleFileNameW(file, path.data(), longest_path));
    return std::filesystem::path(path).filename().string();
}

} // namespace jsonplug::sdk::platform
