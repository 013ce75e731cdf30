#include "platform/probe.hpp"
#include "support/catch.hpp"

#include <jsonplug/backends.hpp>

#include <fstream>

namespace jsonplug::test {

namespace fs = std::filesystem;

TEST_CASE("a DLL that cannot be loaded is named with the cause") {
    const TemporaryFolder folder;
    const fs::path probe = copy_probe(folder.path() / "alone");
    fs::remove(probe.parent_path() / fs::path(HELPER_FILE).filename());
    CHECK_THROWS_WITH(open_plugin(probe), contains("missing dependency"));
    CHECK_THROWS_WITH(open_plugin(folder.path() / "absent.dll"), contains("does not exist"));
    CHECK_THROWS_WITH(open_plugin(folder.write("text.dll", std::string(200, 'x'))),
                      contains("not a plugin"));
    CHECK_THROWS_WITH(open_plugin(folder.write("cut.dll", file_content(probe).substr(0, 5000))),
                      contains("cut off"));
    CHECK_THROWS_WITH(open_plugin(HELPER_FILE), contains("exports no jsonplug_entry"));
}

TEST_CASE("a file that cannot be replaced stays as it is, and nothing is left beside it") {
    const TemporaryFolder folder;
    const fs::path file = folder.write("held.json", "old");
    {
        const std::ifstream reader(file);
        CHECK_THROWS_WITH(replace_file(file, "new"), contains("held.json: cannot write the file"));
    }
    CHECK(file_content(file) == "old");
    CHECK_THROWS_AS(replace_file(folder.path(), "new"), Error);
    CHECK_THROWS_AS(replace_file(folder.path() / "absent/a.json", "new"), Error);
    replace_file(file, "new\n");
    CHECK(file_content(file) == "new\n");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a device is written, and not replaced") {
    CHECK_NOTHROW(replace_file("NUL", "text"));
}

TEST_CASE("a path that is not Unicode is not written") {
    CHECK_FALSE(load(Config{})->try_serialize(fs::path(L"a\xD800")));
}

TEST_CASE("jsonplug-sdk check outlives a plugin's crash, and says what it left out") {
    const auto [fault, finding] = GENERATE(table<std::string, std::string>({
        {"abort", "the plugin crashed (Aborted)"},
        {"crash", "the plugin crashed (exception 0xc0000005)"},
        {"overrun", "read outside its input"},
    }));
    const CommandResult result =
        run_command(run_words(SDK_TOOL_FILE) + " check --generated 0 --option fault=" + fault +
                    ' ' + shell_word(PROBE_FILE));
    CHECK(result.status == 1);
    CHECK_THAT(result.out, contains(finding) && contains("the plugin has crashed"));
}

TEST_CASE("the tool says that it cannot compile types") {
    const CommandResult result = run_command(run_words(TOOL_FILE) + " verify --as typed -", "{}");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, contains("not available on Windows"));
}

} // namespace jsonplug::test
