#include "library_plugins.hpp"
#include "support/files.hpp"

#include <jsonplug/backends.hpp>

#include <map>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

/// How each library shows in the output of ldd or nm.
const std::map<std::string, std::vector<std::string>> traces{
    {"boost_json", {"boost::json::", "libboost_json"}},
    {"poco", {"Poco::", "libPoco"}},
    {"rapidjson", {"rapidjson::"}},
    {"simdjson", {"simdjson::", "libsimdjson"}},
};

std::string inspect(const std::string& tool, const fs::path& file) {
    const CommandResult result = run_command(tool + ' ' + shell_word(file));
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out + result.err;
}

bool has(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

} // namespace

TEST_CASE("core and an application hold no JSON library, and no Boost.Filesystem") {
    const fs::path file = GENERATE(fs::path(CORE_FILE), fs::canonical("/proc/self/exe"));
    const std::string seen = inspect("ldd", file) + inspect("nm -C", file);
    REQUIRE(has(seen, "jsonplug::load"));
    for (const auto& [library, signs] : traces) {
        for (const std::string& sign : signs) {
            CAPTURE(file, sign);
            CHECK_FALSE(has(seen, sign));
        }
    }
    CHECK_FALSE(has(seen, "libboost_filesystem"));
}

TEST_CASE("each plugin holds its own library, no other, and not core") {
    const std::string plugin = GENERATE(from_range(library_plugins));
    const std::string libraries = inspect("ldd", plugin_file(plugin));
    const std::string seen = libraries + inspect("nm -C", plugin_file(plugin));
    for (const auto& [library, signs] : traces) {
        CAPTURE(plugin, library);
        CHECK(has(seen, signs.front()) == (library == plugin));
    }
    CHECK_FALSE(has(libraries, "libjsonplug"));
}

TEST_CASE("each plugin exports only its entry, and leaves no symbol undefined") {
    const fs::path file = plugin_file(GENERATE(from_range(library_plugins)));
    CHECK(inspect("nm -D --defined-only --format=just-symbols", file) == "jsonplug_entry\n");
    // Core binds every symbol as it loads a plugin.
    CHECK_NOTHROW(open_plugin(file));
}

TEST_CASE("two plugins do not share the static of an inline function") {
    for (const std::string name : {"first_twin", "second_twin"}) {
        const fs::path file = fs::path(TWIN_DIR) / ("libjsonplug_" + name + ".so");
        CHECK(open_plugin(file).library_version() == name);
    }
}

#ifdef TOOL_FILE
TEST_CASE("of two simdjson files with one soname, the one that is loaded is reported") {
    if (!is_built("simdjson")) {
        return;
    }
    const std::string libraries = inspect("ldd", plugin_file("simdjson"));
    const std::size_t start = libraries.find("=> ", libraries.find("libsimdjson")) + 3;
    const fs::path usual = libraries.substr(start, libraries.find(" (", start) - start);

    const TemporaryFolder folder;
    fs::copy_file(usual, folder.path() / "libsimdjson.so.other");
    const std::string preload = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=" +
                                shell_word(folder.path() / "libsimdjson.so.other");
    const CommandResult listed = run_command(preload + ' ' + shell_word(TOOL_FILE) + " list");
    CHECK_THAT(listed.out, contains("(libsimdjson.so.other)"));
}
#endif

} // namespace jsonplug::test
