#include "platform/replacement_file.hpp"

#include <jsonplug/error.hpp>

#include <windows.h>

#include <algorithm>
#include <atomic>
#include <system_error>
#include <utility>
#include <vector>

namespace jsonplug::detail {
namespace {

namespace fs = std::filesystem;

// Only the lower 32 bits of a handle count, and an invalid one is -1.
int open_to_write(const fs::path& file, DWORD how, SECURITY_ATTRIBUTES* security = nullptr) {
    constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return ::HandleToLong(::CreateFileW(file.c_str(), GENERIC_WRITE, shared, security, how,
                                        FILE_ATTRIBUTE_NORMAL, nullptr));
}

/// Where the links to an open file lead. Empty on a drive that cannot tell.
fs::path real_path_of(HANDLE file) {
    constexpr DWORD longest_path = 32'767;
    std::wstring path(longest_path, L'\0');
    path.resize(::GetFinalPathNameByHandleW(file, path.data(), longest_path, VOLUME_NAME_DOS));
    return path;
}

/// Who may do what with a file. Empty on a drive that does not keep that.
std::vector<char> permissions_of(const fs::path& file) {
    DWORD size = 0;
    ::GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> permissions(size);
    if (!::GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, permissions.data(), size,
                            &size)) {
        permissions.clear();
    }
    return permissions;
}

} // namespace

ReplacementFile::ReplacementFile(const fs::path& target, bool /*is_private*/)
    : name_(target.string()), target_(target), descriptor_(open_to_write(target, OPEN_EXISTING)) {
    std::vector<char> permissions;
    if (descriptor_ != -1) {
        if (::GetFileType(::LongToHandle(descriptor_)) != FILE_TYPE_DISK) {
            return;
        }
        const fs::path real = real_path_of(::LongToHandle(descriptor_));
        target_ = real.empty() ? fs::absolute(target) : real;
        permissions = permissions_of(target_);
        abandon();
    } else if (::GetLastError() != ERROR_FILE_NOT_FOUND) {
        fail();
    } else {
        target_ = fs::absolute(target);
    }

    SECURITY_ATTRIBUTES security{sizeof security,
                                 permissions.empty() ? nullptr : permissions.data(), FALSE};
    static std::atomic<unsigned> count{0};
    do {
        temporary_ = target_;
        temporary_.replace_filename(".jsonplug-" + std::to_string(::GetCurrentProcessId()) + "-" +
                                    std::to_string(++count));
        descriptor_ = open_to_write(temporary_, CREATE_NEW, &security);
    } while (descriptor_ == -1 && ::GetLastError() == ERROR_FILE_EXISTS);
    if (descriptor_ == -1) {
        temporary_.clear();
        fail();
    }
}

void ReplacementFile::write(std::string_view bytes) {
    constexpr std::size_t largest_write = std::size_t{1} << 24U;
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_write));
        if (!::WriteFile(::LongToHandle(descriptor_), bytes.data(), size, &written, nullptr)) {
            fail();
        }
    }
}

void ReplacementFile::close() {
    if ((!temporary_.empty() && !::FlushFileBuffers(::LongToHandle(descriptor_))) ||
        !::CloseHandle(::LongToHandle(std::exchange(descriptor_, -1)))) {
        fail();
    }
}

bool ReplacementFile::move_to(const fs::path& name, bool replace) {
    // ReplaceFileW() would leave a moment in which there is no file.
    if (::MoveFileExW(temporary_.c_str(), name.c_str(),
                      MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0))) {
        temporary_.clear();
        return true;
    }
    if (replace || ::GetLastError() != ERROR_ALREADY_EXISTS) {
        fail();
    }
    return false;
}

void ReplacementFile::fail(std::string_view what) {
    const auto cause = static_cast<int>(::GetLastError());
    abandon();
    throw Error(ErrorCode::io, std::string(what) + ": " + std::system_category().message(cause), {},
                {}, name_);
}

void ReplacementFile::abandon() noexcept {
    if (descriptor_ != -1) {
        ::CloseHandle(::LongToHandle(std::exchange(descriptor_, -1)));
    }
    if (!temporary_.empty()) {
        ::DeleteFileW(temporary_.c_str());
        temporary_.clear();
    }
}

} // namespace jsonplug::detail
