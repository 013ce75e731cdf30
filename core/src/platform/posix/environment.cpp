#include "platform/environment.hpp"

#include "platform/posix/system.hpp"

#include <cstdlib>
#include <cstring>

namespace jsonplug::detail {

std::optional<std::string> environment(const char* name) {
    const char* value = is_privileged() ? nullptr : std::getenv(name);
    return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

std::map<std::string, std::string> all_variables() {
    std::map<std::string, std::string> variables;
    for (char* const* entry = is_privileged() ? nullptr : environment_entries();
         entry != nullptr && *entry != nullptr; ++entry) {
        const std::string name(*entry, std::strcspn(*entry, "="));
        if (const char* value = std::getenv(name.c_str())) {
            variables.emplace(name, value);
        }
    }
    return variables;
}

} // namespace jsonplug::detail
