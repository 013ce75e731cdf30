#pragma once

#include <jsonplug/sdk/platform/system.hpp>

#include <string>

namespace jsonplug::sdk {

/// The name of the file that really provides a function, or empty. Of two libraries with one
/// soname the first loaded wins, so this serves where a library cannot tell its own version.
template <class Function> std::string loaded_file(Function* function) {
    return platform::name_of_file_with(reinterpret_cast<const void*>(function));
}

} // namespace jsonplug::sdk
