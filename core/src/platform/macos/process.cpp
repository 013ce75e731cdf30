#include "platform/posix/system.hpp"

#include <crt_externs.h>
#include <dlfcn.h>
#include <unistd.h>

namespace jsonplug::detail {

const char* library_with(const void* address) noexcept {
    Dl_info file{};
    const bool is_in_library =
        ::dladdr(address, &file) != 0 && file.dli_fbase != ::_NSGetMachExecuteHeader();
    return is_in_library ? file.dli_fname : nullptr;
}

bool is_privileged() noexcept {
    return ::issetugid() != 0;
}

char* const* environment_entries() noexcept {
    return *::_NSGetEnviron();
}

} // namespace jsonplug::detail
