#include "platform/replacement_file.hpp"

#include "permissions.hpp"
#include "platform/posix/system.hpp"

#include <jsonplug/error.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>
#include <utility>

namespace jsonplug::detail {
namespace {

namespace fs = std::filesystem;

fs::path real_folder_of(const fs::path& path) {
    std::error_code missing;
    return fs::canonical(fs::absolute(path, missing).parent_path(), missing);
}

/// Whether this is the name of an open descriptor, such as /dev/fd/1 or /proc/7/fd/1.
bool names_descriptor(const fs::path& path) {
    const fs::path folder = real_folder_of(path);
    return folder == "/dev/fd" ||
           (folder.filename() == "fd" && folder.native().starts_with("/proc/"));
}

/// Opens it to add to what has been written. Another process's descriptor cannot be shared.
int open_descriptor(const fs::path& path) {
    const std::string folder = real_folder_of(path);
    std::error_code no_proc;
    const std::string process = fs::canonical("/proc/self", no_proc) / "";
    const std::string name = path.filename();
    const char* const name_end = name.data() + name.size();
    int number = -1;
    if (!folder.starts_with(process) ||
        std::from_chars(name.data(), name_end, number).ptr != name_end) {
        return ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    }
    if (number == STDOUT_FILENO) {
        std::fflush(stdout);
    }
    return ::fcntl(number, F_DUPFD_CLOEXEC, 0);
}

/// Also follows a link to a file that does not exist yet. It stops at a descriptor.
fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code not_a_link;
    for (int count = 0; count < most_links && !names_descriptor(path); ++count) {
        const fs::path next = fs::read_symlink(path, not_a_link);
        if (not_a_link) {
            break;
        }
        path = path.parent_path() / next;
    }
    return path;
}

fs::path absolute_if_known(const fs::path& path) {
    std::error_code unknown;
    fs::path absolute = fs::absolute(path, unknown);
    return unknown ? path : absolute;
}

/// Until its folder is synced, a power cut can undo a file's new name. Not every folder can be.
bool sync_folder_of(const fs::path& file) {
    const int folder = ::open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return true;
    }
    const int cause = sync_to_disk(folder) == 0 ? 0 : errno;
    ::close(folder);
    errno = cause;
    return cause == 0 || cause == EINVAL || cause == ENOTSUP;
}

} // namespace

ReplacementFile::ReplacementFile(const fs::path& target, bool is_private)
    : name_(target.string()), target_(follow_links(absolute_if_known(target))) {
    if (names_descriptor(target_)) {
        descriptor_ = open_descriptor(target_);
        if (descriptor_ < 0) {
            fail();
        }
        return;
    }
    struct stat old{};
    const bool exists = ::stat(target.c_str(), &old) == 0;
    if (exists ? ::access(target.c_str(), W_OK) != 0 : errno != ENOENT) {
        fail();
    }
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = ::open(target.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        static std::atomic<unsigned> count{0};
        do {
            temporary_ = target_.parent_path() / (".jsonplug-" + std::to_string(::getpid()) + "-" +
                                                  std::to_string(++count));
            descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                 exists || is_private ? 0600 : 0666);
        } while (descriptor_ < 0 && errno == EEXIST);
    }
    if (descriptor_ < 0) {
        temporary_.clear();
        fail();
    }
    if (exists && !temporary_.empty()) {
        if (const char* refusal = copy_permissions(target_, old, descriptor_)) {
            fail(refusal);
        }
    }
}

void ReplacementFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            // A shared descriptor may be set not to block.
            pollfd writable{descriptor_, POLLOUT, 0};
            ::poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            fail();
        }
    }
}

void ReplacementFile::close() {
    if ((!temporary_.empty() && sync_to_disk(descriptor_) != 0) ||
        ::close(std::exchange(descriptor_, -1)) != 0) {
        fail();
    }
}

bool ReplacementFile::move_to(const fs::path& name, bool replace) {
    // A link is never made over a file. Where there are no links, a look must do.
    if (!replace && ::link(temporary_.c_str(), name.c_str()) == 0) {
        ::unlink(temporary_.c_str());
    } else if (struct stat taken{}; !replace && ::lstat(name.c_str(), &taken) == 0) {
        return false;
    } else if (::rename(temporary_.c_str(), name.c_str()) != 0) {
        fail();
    }
    temporary_.clear();
    if (!sync_folder_of(name)) {
        fail("the file is written, but its folder cannot be synced");
    }
    return true;
}

void ReplacementFile::fail(std::string_view what) {
    const int cause = errno;
    abandon();
    throw Error(ErrorCode::io, std::string(what) + ": " + std::generic_category().message(cause),
                {}, {}, name_);
}

void ReplacementFile::abandon() noexcept {
    if (descriptor_ >= 0) {
        ::close(std::exchange(descriptor_, -1));
    }
    if (!temporary_.empty()) {
        ::unlink(temporary_.c_str());
        temporary_.clear();
    }
}

} // namespace jsonplug::detail
