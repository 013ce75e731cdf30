#include "permissions.hpp"

#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <sstream>
#include <string>

namespace jsonplug::detail {
namespace {

constexpr const char* access_list = "system.posix_acl_access";

/// Calls a function that fills a buffer, and that tells the size it needs when given none.
template <class Fill> std::optional<std::string> filled_by(Fill fill) {
    for (std::string bytes;;) {
        const ssize_t size = fill(bytes.data(), bytes.size());
        if (size < 0 && errno != ERANGE) {
            return std::nullopt;
        }
        const bool is_filled = size == 0 || (size > 0 && !bytes.empty());
        bytes.resize(size < 0 ? 0 : static_cast<std::size_t>(size));
        if (is_filled) {
            return bytes;
        }
    }
}

/// False if an access list cannot be copied. Other attributes are kept where that is allowed.
bool copy_attributes(const char* old_file, int descriptor) {
    const auto names = filled_by(
        [&](char* bytes, std::size_t size) { return ::listxattr(old_file, bytes, size); });
    if (!names) {
        return errno == ENOTSUP || errno == ENOSYS;
    }
    // The folder may have handed down a list that the old file did not have.
    if (::getxattr(old_file, access_list, nullptr, 0) < 0 &&
        ::fgetxattr(descriptor, access_list, nullptr, 0) >= 0 &&
        ::fremovexattr(descriptor, access_list) != 0) {
        return false;
    }
    std::istringstream list(*names);
    for (std::string name; std::getline(list, name, '\0');) {
        const bool is_access_list = name.starts_with("system.");
        // The others, such as capabilities and signatures, are for the old content.
        if (!is_access_list && !name.starts_with("user.") && name != "security.selinux") {
            continue;
        }
        const auto value = filled_by([&](char* bytes, std::size_t size) {
            return ::getxattr(old_file, name.c_str(), bytes, size);
        });
        if ((!value ||
             ::fsetxattr(descriptor, name.c_str(), value->data(), value->size(), 0) != 0) &&
            is_access_list) {
            return false;
        }
    }
    return true;
}

/// Whether the group's members have other rights than everybody has.
bool group_matters(const char* file, mode_t mode) {
    return (mode & S_IRWXG) >> 3U != (mode & S_IRWXO) ||
           ::getxattr(file, access_list, nullptr, 0) > 0;
}

} // namespace

const char* copy_permissions(const std::filesystem::path& old_file, const struct stat& old,
                             int descriptor) {
    mode_t mode = old.st_mode & 07777U;
    const bool needs_group = group_matters(old_file.c_str(), mode);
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
