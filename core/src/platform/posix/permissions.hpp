#pragma once

#include <sys/stat.h>

#include <filesystem>

namespace jsonplug::detail {

/// Gives an open file of this process the owner, group, mode and attributes of the old one, as far
/// as that is allowed. Returns null, or else what is not allowed and would change who has access.
/// `errno` then has the cause.
const char* copy_permissions(const std::filesystem::path& old_file, const struct stat& old,
                             int descriptor);

} // namespace jsonplug::detail
