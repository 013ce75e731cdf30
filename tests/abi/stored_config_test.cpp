// The files in `stored` are as users have saved them, and must never be edited.
#include "support/catch.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::test {

TEST_CASE("a version 1 plugins.toml keeps its meaning") {
    const Config config = read_config(STORED_DIR "/plugins.toml");
    const std::filesystem::path folder = STORED_DIR;
    CHECK(config.backend == "frozen");
    CHECK(config.writer == "frozen");
    CHECK(config.fallback == std::vector<std::string>{"builtin"});
    CHECK(config.plugin_dirs == std::vector{folder / "plugins"});
    CHECK(config.limits.max_depth == 4);
    CHECK(config.limits.max_bytes == 1000);
    CHECK(config.plugins.at("frozen").path == folder / "plugins/libjsonplug_frozen.so");
    CHECK(config.plugins.at("frozen").options.at("exponent") == "E");
}

} // namespace jsonplug::test
