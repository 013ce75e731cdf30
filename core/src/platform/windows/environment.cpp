#include "platform/environment.hpp"

#include <boost/nowide/convert.hpp>

#include <memory>

#include <windows.h>

namespace jsonplug::detail {

// getenv() would return text in the user's code page, which lacks most letters.
std::optional<std::string> environment(const char* name) {
    constexpr DWORD longest_value = 32'767;
    std::wstring value(longest_value, L'\0');
    value.resize(::GetEnvironmentVariableW(boost::nowide::widen(name).c_str(), value.data(),
                                           longest_value + 1));
    return value.empty() ? std::nullopt : std::optional(boost::nowide::narrow(value));
}

std::map<std::string, std::string> all_variables() {
    const std::unique_ptr<wchar_t, decltype(&::FreeEnvironmentStringsW)> block(
        ::GetEnvironmentStringsW(), &::FreeEnvironmentStringsW);
    std::map<std::string, std::string> variables;
    for (const wchar_t* next = block.get(); next != nullptr && *next != L'\0';) {
        const std::wstring entry = next;
        next += entry.size() + 1;
        // The current folder of each drive has a name that starts with "=".
        if (const std::size_t equals = entry.find(L'='); equals != 0 && equals != entry.npos) {
            std::string name = boost::nowide::narrow(entry.substr(0, equals));
            for (char& c : name) {
                c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
            }
            variables.emplace(name, boost::nowide::narrow(entry.substr(equals + 1)));
        }
    }
    return variables;
}

} // namespace jsonplug::detail
