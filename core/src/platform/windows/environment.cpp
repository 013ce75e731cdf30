#include "platform/environment.hpp"

#include <boost/nowide/convert.hpp>

#include <windows.h>

namespace jsonplug::detail {

// getenv() would answer in the user's code page, which lacks most letters.
std::optional<std::string> environment(const char* name) {
    constexpr DWORD longest_value = 32'767;
    std::wstring value(longest_value, L'\0');
    value.resize(::GetEnvironmentVariableW(boost::nowide::widen(name).c_str(), value.data(),
                                           longest_value + 1));
    return value.empty() ? std::nullopt : std::optional(boost::nowide::narrow(value));
}

} // namespace jsonplug::detail
