#include "platform/environment.hpp"

#include <cstdlib>

namespace jsonplug::detail {

std::optional<std::string> environment(const char* name) {
    const char* value = ::secure_getenv(name);
    return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

} // namespace jsonplug::detail
