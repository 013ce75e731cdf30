#include "platform/keep_loaded.hpp"

#include <dlfcn.h>
#include <link.h>

namespace jsonplug::detail {

void keep_loaded(const void* address) noexcept {
    Dl_info symbol{};
    link_map* module = nullptr;
    // The program itself has an empty name here.
    if (::dladdr1(address, &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) != 0 &&
        module->l_name[0] != '\0') {
        ::dlopen(module->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

} // namespace jsonplug::detail
