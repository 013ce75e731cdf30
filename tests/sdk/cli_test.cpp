#include "support/catch.hpp"
#include "support/files.hpp"
#include "test_plugins.hpp"

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

CommandResult run_tool(const fs::path& folder, const std::string& arguments) {
    return run_command("cd " + shell_word(folder) + " && " + shell_word(SDK_TOOL) + ' ' +
                       arguments);
}

} // namespace

TEST_CASE("new writes a project in the chosen language, with every blank filled in") {
    const TemporaryFolder folder;
    const auto [option, source] =
        GENERATE(table<std::string, std::string>({{"", "plugin.cpp"}, {" --lang c", "plugin.c"}}));
    REQUIRE(run_tool(folder.path(), "new my-json" + option).status == 0);

    const fs::path project = folder.path() / "my-json";
    CHECK_THAT(file_content(project / source), contains("\"my-json\""));
    CHECK_THAT(file_content(project / "CMakeLists.txt"), contains("SOURCES " + source + ' '));
    CHECK_THAT(file_content(project / "plugins.toml"), contains("backend = \"my-json\""));
    for (const auto& file : fs::directory_iterator(project)) {
        CHECK_THAT(file_content(file), !contains("@"));
    }
}

TEST_CASE("new --format writes the project of a text format") {
    const TemporaryFolder folder;
    REQUIRE(run_tool(folder.path(), "new mine --format").status == 0);
    const fs::path project = folder.path() / "mine";
    CHECK_THAT(file_content(project / "plugin.cpp"), contains("TEXT_FORMAT(\"mine\""));
    CHECK_THAT(file_content(project / "CMakeLists.txt"), contains("jsonplug_add_format(mine "));
    CHECK_THAT(file_content(project / "plugins.toml"), contains("[formats.mine]"));
    CHECK(std::distance(fs::directory_iterator(project), {}) == 4);
}

TEST_CASE("new writes nothing where one of its files exists") {
    const TemporaryFolder folder;
    const fs::path mine = folder.write("mine/plugins.toml", "precious");
    const CommandResult result = run_tool(folder.path(), "new mine");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, contains("mine/plugins.toml already exists"));
    CHECK(file_content(mine) == "precious");
    CHECK(std::distance(fs::directory_iterator(mine.parent_path()), {}) == 1);
}

TEST_CASE("new refuses names that could not be built or selected") {
    const TemporaryFolder folder;
    const std::string name = GENERATE("''", "Mine", "9lives", "'a b'", "../out", "builtin");
    const CommandResult result = run_tool(folder.path(), "new " + name);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, contains("cannot name a plugin"));
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("check exits with 1 and shows the input and the fix") {
    const CommandResult result =
        run_tool(TEST_PLUGIN_DIR, "check --generated 0 --option fault=cuts_at_nul "
                                  "libjsonplug_broken_parser.so");
    CHECK(result.status == 1);
    CHECK_THAT(result.out, contains(R"(expected string "\x00", found string "")"));
    CHECK_THAT(result.out, contains("input: \"\\u0000\"\n  fix:   Send strings"));
}

TEST_CASE("check exits with 2 for what it cannot load, and for bad usage") {
    const TemporaryFolder folder;
    folder.write("notes.so", "no library");
    const std::string plugin = shell_word(test_plugin("broken_parser"));
    const auto [arguments, cause] = GENERATE_COPY(table<std::string, std::string>(
        {{"check absent.so", "absent.so"},
         {"check notes.so", "notes.so"},
         {"check --option colour=red " + plugin, "unknown option \"colour\""},
         {"check --option colour " + plugin, "KEY=VALUE"},
         {"check", "PLUGIN_FILE"},
         {"new x --lang rust", "rust"},
         {"new x --format --lang c", "--format"},
         {"", "check"}}));
    const CommandResult result = run_tool(folder.path(), arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, contains(cause));
}

} // namespace jsonplug::test
