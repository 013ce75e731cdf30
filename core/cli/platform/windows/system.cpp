#include "platform/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>
#include <cstdlib>

namespace jsonplug::cli {

void prepare_standard_streams() {
    ::_setmode(::_fileno(stdin), _O_BINARY);
    ::_setmode(::_fileno(stdout), _O_BINARY);
    // The console outlasts the tool, and gets its own code page back.
    static const UINT usual = ::GetConsoleOutputCP();
    if (::SetConsoleOutputCP(CP_UTF8)) {
        std::atexit([] { ::SetConsoleOutputCP(usual); });
    }
}

// _isatty() would take NUL for a terminal.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    const DWORD handle = stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE;
    return ::GetConsoleMode(::GetStdHandle(handle), &mode) != 0;
}

bool means_closed_pipe(int error) {
    // The C library has no errno of its own for "the pipe is being closed".
    return ::GetFileType(::GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE &&
           (error == EPIPE || error == EINVAL);
}

std::FILE* create_new_file(const std::filesystem::path& file) {
    const int descriptor =
        ::_wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor < 0 ? nullptr : ::_fdopen(descriptor, "wb");
}

} // namespace jsonplug::cli
