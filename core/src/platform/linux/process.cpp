#include "platform/posix/system.hpp"

#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdint>
#include <span>
#include <utility>

namespace jsonplug::detail {

// dladdr() would name the program by its argv[0], as if it were a library.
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

bool is_privileged() noexcept {
    return ::getauxval(AT_SECURE) != 0;
}

char* const* environment_entries() noexcept {
    return ::environ;
}

} // namespace jsonplug::detail
