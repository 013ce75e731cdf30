#pragma once

#include <dlfcn.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <string_view>

namespace jsonplug::sdk {

/// The name of the file that really provides a function, or empty. Of two libraries with one
/// soname the first loaded wins, so this serves where a library cannot tell its own version.
template <class Function> std::string loaded_file(Function* function) {
    Dl_info info{};
    std::array<char, PATH_MAX> resolved{};
    if (::dladdr(reinterpret_cast<const void*>(function), &info) == 0 ||
        ::realpath(info.dli_fname, resolved.data()) == nullptr) {
        return {};
    }
    const std::string_view path = resolved.data();
    return std::string(path.substr(path.rfind('/') + 1));
}

} // namespace jsonplug::sdk
