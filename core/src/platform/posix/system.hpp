#pragma once

// What POSIX leaves open. The folders linux and macos define these.
namespace jsonplug::detail {

/// The file of the library that holds an address. Null for one in the program itself.
const char* library_with(const void* address) noexcept;

/// Whether the program has more rights than its user, who then must not steer it by variables.
bool is_privileged() noexcept;
/// The entries of the environment, up to a null pointer. It may be null itself.
char* const* environment_entries() noexcept;

/// False if an access list cannot be copied. Other attributes are kept where that is allowed.
bool copy_attributes(const char* old_file, int descriptor);
/// Whether the file has an access list that may give rights to its group.
bool has_list_for_group(const char* file) noexcept;
/// As fsync, and past the disk's own cache.
int sync_to_disk(int descriptor) noexcept;

} // namespace jsonplug::detail
