#include "permissions.hpp"

#include "platform/posix/system.hpp"

#include <unistd.h>

namespace jsonplug::detail {

const char* copy_permissions(const std::filesystem::path& old_file, const struct stat& old,
                             int descriptor) {
    mode_t mode = old.st_mode & 07777U;
    // Whether the group's members have other rights than everybody has.
    const bool needs_group =
        (mode & S_IRWXG) >> 3U != (mode & S_IRWXO) || has_list_for_group(old_file.c_str());
    struct stat made{};
    if (::fstat(descriptor, &made) != 0) {
        return "cannot keep the file's permissions";
    }
    // One at a time: a member of the group may keep that, but only root can give a file away.
    if (made.st_gid != old.st_gid &&
        ::fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) != 0) {
        if (needs_group) {
            return "cannot keep the file's group, of which this user is no member";
        }
        mode &= ~mode_t{S_ISGID};
    }
    if (made.st_uid != old.st_uid &&
        ::fchown(descriptor, old.st_uid, static_cast<gid_t>(-1)) != 0) {
        mode &= ~mode_t{S_ISUID};
    }
    if (!copy_attributes(old_file.c_str(), descriptor)) {
        return "cannot keep the file's access list";
    }
    return ::fchmod(descriptor, mode) != 0 ? "cannot keep the file's permissions" : nullptr;
}

} // namespace jsonplug::detail
