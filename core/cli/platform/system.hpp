#pragma once

#include <cstdio>
#include <filesystem>

// What every tool needs from the system.
namespace jsonplug::cli {

/// Makes standard input and output carry bytes unchanged, and makes a failed write an error that
/// can be handled.
void prepare_standard_streams();

/// For stdout or stderr.
bool is_terminal(std::FILE* stream);

/// Whether a write failed with this errno because nobody reads the pipe any more.
bool means_closed_pipe(int error);

/// Opens a new file to write bytes. Null, with errno set, also if the file exists.
std::FILE* create_new_file(const std::filesystem::path& file);

} // namespace jsonplug::cli
