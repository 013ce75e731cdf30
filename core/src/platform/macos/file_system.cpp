#include "platform/posix/system.hpp"

#include <copyfile.h>
#include <fcntl.h>
#include <sys/acl.h>
#include <unistd.h>

#include <cerrno>

namespace jsonplug::detail {

bool copy_attributes(const char* old_file, int descriptor) {
    if (const int old = ::open(old_file, O_RDONLY | O_CLOEXEC); old >= 0) {
        ::fcopyfile(old, descriptor, nullptr, COPYFILE_XATTR);
        ::close(old);
    }
    acl_t list = ::acl_get_file(old_file, ACL_TYPE_EXTENDED);
    if (list == nullptr && errno == ENOENT) {
        // The folder may have handed down a list that the old file did not have.
        list = ::acl_init(0);
    }
    if (list == nullptr) {
        return errno == ENOTSUP || errno == EOPNOTSUPP;
    }
    const int cause = ::acl_set_fd_np(descriptor, list, ACL_TYPE_EXTENDED) == 0 ? 0 : errno;
    ::acl_free(list);
    errno = cause;
    return cause == 0 || cause == ENOTSUP || cause == EOPNOTSUPP;
}

// An entry names its group itself here, so none depends on that of the file.
bool has_list_for_group(const char* /*file*/) noexcept {
    return false;
}

int sync_to_disk(int descriptor) noexcept {
    // Not every file system has the full form.
    return ::fcntl(descriptor, F_FULLFSYNC) == 0 ? 0 : ::fsync(descriptor);
}

} // namespace jsonplug::detail
