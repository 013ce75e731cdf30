#pragma once

#include <dlfcn.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <string_view>

namespace jsonplug::sdk::platform {

/// The name of the loaded file that holds the address, with links followed, or empty.
inline std::string name_of_file_with(const void* address) {
    Dl_info info{};
    std::array<char, PATH_MAX> resolved{};
    if (::dladdr(address, &info) == 0 || ::realpath(info.dli_fname, resolved.data()) == nullptr) {
        return {};
    }
    const std::string_view path = resolved.data();
    return std::string(path.substr(path.rfind('/') + 1));
}

} // namespace jsonplug::sdk::platform
