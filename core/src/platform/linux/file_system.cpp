#include "platform/posix/system.hpp"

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

} // namespace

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

bool has_list_for_group(const char* file) noexcept {
    return ::getxattr(file, access_list, nullptr, 0) > 0;
}

int sync_to_disk(int descriptor) noexcept {
    return ::fsync(descriptor);
}

} // namespace jsonplug::detail
