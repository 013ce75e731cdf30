#include "platform/system.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace jsonplug::cli {

void prepare_standard_streams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_terminal(std::FILE* stream) {
    return ::isatty(::fileno(stream)) != 0;
}

bool means_closed_pipe(int error) {
    return error == EPIPE;
}

std::FILE* create_new_file(const std::filesystem::path& file) {
    return std::fopen(file.c_str(), "wx");
}

} // namespace jsonplug::cli
