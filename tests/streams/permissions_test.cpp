// Who has access to a file after it is replaced, and whether it is on the disk.
#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <jsonplug/settings.hpp>

#include <grp.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <iostream>

namespace {
std::string synced;
} // namespace

// The library's calls come here first.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int fsync(int descriptor) {
    struct stat status{};
    ::fstat(descriptor, &status);
    synced += S_ISDIR(status.st_mode) ? "folder " : "file ";
    return static_cast<int>(::syscall(SYS_fsync, descriptor));
}

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* access_list = "system.posix_acl_access";

/// The kernel's form of `user::rw, user:12345:rw, group::-, mask::rw, other::-`.
std::string list_for_one_guest() {
    struct Entry {
        std::uint16_t tag, rights;
        std::uint32_t id;
    };
    const struct {
        std::uint32_t version;
        Entry entries[5];
    } list{2, {{1, 6, ~0U}, {2, 6, 12345}, {4, 0, ~0U}, {0x10, 6, ~0U}, {0x20, 0, ~0U}}};
    return {reinterpret_cast<const char*>(&list), sizeof list};
}

bool set_attribute(const fs::path& file, const char* name, const std::string& value) {
    return ::setxattr(file.c_str(), name, value.data(), value.size(), 0) == 0;
}

std::string attribute(const fs::path& file, const char* name) {
    char value[100];
    const ssize_t size = ::getxattr(file.c_str(), name, value, sizeof value);
    return size < 0 ? "none" : std::string(value, static_cast<std::size_t>(size));
}

struct stat status_of(const fs::path& file) {
    struct stat status{};
    REQUIRE(::stat(file.c_str(), &status) == 0);
    return status;
}

struct Credentials {
    std::string password;
};
constexpr auto jsonplug_rules(For<Credentials>) {
    return rule::rules(rule::field<&Credentials::password>.secret());
}

constexpr uid_t owner = 50001;
constexpr uid_t colleague = 50002;
constexpr gid_t team = 50010;
constexpr gid_t staff = 50011;

/// Whether a user whose own group is `staff` succeeds.
bool writes_as(uid_t user, gid_t other_group, const fs::path& file) {
    const JsonObjectSerializer& json = builtin();
    const pid_t child = ::fork();
    if (child == 0) {
        if (::setgroups(1, &other_group) != 0 || ::setgid(staff) != 0 || ::setuid(user) != 0) {
            ::_exit(2);
        }
        ::_exit(json.try_write_file(file, user) ? 0 : 1);
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    REQUIRE((WIFEXITED(status) && WEXITSTATUS(status) < 2));
    return WEXITSTATUS(status) == 0;
}

} // namespace

TEST_CASE("a replaced file is synced, and then its folder") {
    const TemporaryFolder folder;
    synced.clear();
    replace_file(folder.path() / "file", "[]");
    CHECK(synced == "file folder ");
}

TEST_CASE("a new file with a secret is for its owner alone") {
    const TemporaryFolder folder;
    const mode_t old_mask = ::umask(022);
    builtin().write_file(folder.path() / "whole.json", std::vector{Credentials{"pw"}});
    builtin().write_file(folder.path() / "redacted.json", Credentials{"pw"}, {.redact = true});
    update_file(folder.path() / "updated.json", Credentials{}, Credentials{"pw"});
    builtin().write_file(folder.write("old.json", "{}"), Credentials{"pw"});
    ::umask(old_mask);
    const auto mode_of = [&](const char* name) {
        return status_of(folder.path() / name).st_mode & 0777U;
    };
    CHECK(mode_of("whole.json") == 0600);
    CHECK(mode_of("updated.json") == 0600);
    CHECK(mode_of("redacted.json") == 0644);
    CHECK(mode_of("old.json") == 0644);
}

TEST_CASE("a replaced file keeps its access list and attributes, and inherits no list") {
    const TemporaryFolder folder;
    const fs::path shared = folder.write("shared", "old");
    const fs::path plain = folder.write("plain", "old");
    if (!set_attribute(shared, access_list, list_for_one_guest()) ||
        !set_attribute(shared, "user.origin", "here")) {
        std::cout << "SKIPPED: this file system has no access lists\n";
        return;
    }
    builtin().write_file(shared, 1);
    CHECK(attribute(shared, access_list) == list_for_one_guest());
    CHECK(attribute(shared, "user.origin") == "here");

    REQUIRE(set_attribute(folder.path(), "system.posix_acl_default", list_for_one_guest()));
    builtin().write_file(plain, 1);
    CHECK(attribute(plain, access_list) == "none");
}

TEST_CASE("a replaced file stays in its group, or is refused") {
    const TemporaryFolder folder;
    const fs::path file = folder.write("team.json", "old");
    if (::geteuid() != 0 || ::chown(file.c_str(), owner, team) != 0) {
        std::cout << "SKIPPED: only root can act as other users\n";
        return;
    }
    fs::permissions(folder.path(), fs::perms::all);
    fs::permissions(file, fs::perms{0660});
    builtin().write_file(file, 0);
    CHECK(status_of(file).st_uid == owner);

    CHECK_FALSE(writes_as(owner, staff, file));
    CHECK(file_content(file) == "0\n");
    CHECK(writes_as(colleague, team, file));
    CHECK(status_of(file).st_gid == team);

    // The group has no rights of its own now.
    fs::permissions(file, fs::perms{0644});
    CHECK(writes_as(colleague, staff, file));
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

} // namespace jsonplug::test
