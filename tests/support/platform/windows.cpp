#include "support/files.hpp"

#include <boost/nowide/convert.hpp>

#include <windows.h>

#include <clocale>
#include <memory>
#include <system_error>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;
using boost::nowide::widen;
using Handle = std::unique_ptr<void, decltype(&::CloseHandle)>;

void require(bool succeeded, const std::string& what) {
    if (!succeeded) {
        throw std::system_error(static_cast<int>(::GetLastError()), std::system_category(), what);
    }
}

Handle open_for_child(const fs::path& file) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    HANDLE handle = ::CreateFileW(file.c_str(), GENERIC_READ | GENERIC_WRITE,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_ALWAYS,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
    require(handle != INVALID_HANDLE_VALUE, file.string());
    return {handle, &::CloseHandle};
}

} // namespace

CommandResult run_command(const std::string& command, std::string_view input) {
    const TemporaryFolder folder;
    const Handle in = open_for_child(folder.write("in", input));
    const Handle out = open_for_child(folder.path() / "out");
    const Handle err = open_for_child(folder.path() / "err");
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = in.get();
    start.hStdOutput = out.get();
    start.hStdError = err.get();
    PROCESS_INFORMATION child{};
    require(::CreateProcessW(nullptr, widen(command).data(), nullptr, nullptr, TRUE, 0, nullptr,
                             nullptr, &start, &child),
            command);
    const Handle process(child.hProcess, &::CloseHandle);
    const Handle thread(child.hThread, &::CloseHandle);
    ::WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    ::GetExitCodeProcess(process.get(), &status);
    return {static_cast<int>(status), file_content(folder.path() / "out"),
            file_content(folder.path() / "err")};
}

std::string shell_word(const fs::path& path) {
    return '"' + path.string() + '"';
}

std::string run_words(const fs::path& program) {
    return shell_word(program);
}

void set_variable(const std::string& name, const std::string& value) {
    require(::_wputenv(widen(name + '=' + value).c_str()) == 0 || value.empty(), name);
}

void use_german_numbers(const fs::path& /*folder*/) {
    require(std::setlocale(LC_NUMERIC, "German") != nullptr, "setlocale");
}

GuardedPage::GuardedPage(std::size_t room)
    : reserved_(room + 3 * size()),
      start_(static_cast<char*>(::VirtualAlloc(nullptr, reserved_, MEM_RESERVE, PAGE_NOACCESS))) {
    require(start_ != nullptr && ::VirtualAlloc(data(), size(), MEM_COMMIT, PAGE_READWRITE),
            "VirtualAlloc");
}

GuardedPage::~GuardedPage() {
    ::VirtualFree(start_, 0, MEM_RELEASE);
}

std::size_t GuardedPage::size() {
    SYSTEM_INFO system{};
    ::GetSystemInfo(&system);
    return system.dwPageSize;
}

} // namespace jsonplug::test
