#include "support/catch.hpp"
#include "support/files.hpp"

#include <jsonplug/jsonplug.hpp>

#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <iostream>

namespace jsonplug::test {

namespace fs = std::filesystem;

TEST_CASE("a failure of standard input is not taken for its end") {
    const auto json = load(Config{});
    const TemporaryFolder folder;
    REQUIRE(std::freopen(folder.path().c_str(), "r", stdin) != nullptr);
    CHECK(json->try_deserialize<int>(std::cin).error().code == ErrorCode::io);
}

TEST_CASE("write_file keeps links and permissions, and a failure keeps the old file") {
    const auto json = load(Config{});
    const TemporaryFolder folder;
    const fs::path file = folder.write("real.json", "old");
    const fs::path link = folder.path() / "link.json";
    fs::create_symlink("real.json", link);
    fs::permissions(file, fs::perms{0640});
    json->write_file(link, 1);
    CHECK(fs::is_symlink(link));
    CHECK(fs::status(file).permissions() == fs::perms{0640});

    CHECK(json->try_write_file(file, std::nan("")).error().code == ErrorCode::not_finite);
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit little_room{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &little_room);
    const auto cut_short = json->try_write_file(file, std::string(1000, 'x'));
    ::setrlimit(RLIMIT_FSIZE, &usual);
    CHECK(cut_short.error().code == ErrorCode::io);
    CHECK(file_content(file) == "1\n");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
    CHECK(json->try_write_file(folder.path(), 1).error().code == ErrorCode::io);
}

} // namespace jsonplug::test
