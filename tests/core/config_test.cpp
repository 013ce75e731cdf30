#include "core/everywhere.hpp"
#include "support/files.hpp"

#include <jsonplug/backends.hpp>

#include <cstdlib>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;

const fs::path plugin_folder = JSONPLUG_PLUGIN_DIR;
const fs::path fixtures = JSONPLUG_FIXTURE_DIR;

struct WithConfig {
    TemporaryFolder folder;
    fs::path file = folder.path() / "plugins.toml";

    Serializer load_text(const std::string& toml) const {
        return load(folder.write("plugins.toml", toml));
    }

    /// The message, from after the file's name.
    std::string complaint(const std::string& toml) const {
        const std::string message = thrown_by([&] { load_text(toml); }).message();
        REQUIRE(message.starts_with(file.string()));
        return message.substr(file.string().size());
    }

    std::string complaint_about(const fs::path& library) const {
        const std::string message =
            complaint("backend = 'mine'\n[plugins.mine]\npath = '" + library.string() + "'");
        CHECK(message.starts_with(":3: backend \"mine\": cannot load "));
        CHECK_THAT(message, contains(library.filename().string()));
        return message;
    }
};

} // namespace

TEST_CASE("every plugin of the build is listed and tested") {
    std::string names;
    for (const Serializer& json : all_backends()) {
        names += json->name() + ",";
    }
    CHECK(names == "builtin," JSONPLUG_BUILT_PLUGINS ",");
}

TEST_CASE_METHOD(WithConfig, "one line selects the backend, however the file was saved") {
    CHECK(load_text("\xEF\xBB\xBFversion = 1\r\nbackend = \"SimdJSON\"\r\n")->name() == "simdjson");
    CHECK(load_text("backend = 'poco'")->writer_name() == "poco");
    CHECK(load_text("backend = 'simdjson'")->writer_name() == "builtin");
    CHECK(load_text("backend = 'simdjson'\nwriter = 'Boost_JSON'")->serialize(100.0) == "1E2");
}

TEST_CASE_METHOD(WithConfig, "a config that names no backend gets native, where that is found") {
    const std::string expected =
        fs::exists(plugin_folder / "libjsonplug_native.so") ? "native" : "builtin";
    CHECK(load_text("[limits]\nmax_bytes = 100")->name() == expected);
    CHECK(read_config(file).backend == expected);
    CHECK(load(Config{.limits = {.max_bytes = 100}})->name() == expected);
}

TEST_CASE_METHOD(WithConfig, "every key reaches the Config") {
    const Config config = read_config(folder.write("plugins.toml", R"(
        fallback = ["a", "b"]
        plugin_dirs = ["sub/../here"]
        limits = { max_depth = 9, max_bytes = 99 }
        read = { allow_comments = true, refuse_repeated_keys = true }
        shadow = { backend = "c", sample_rate = 1 }
        [plugins.Mine]
        path = "x.so"
        options = { s = "t", i = 1, f = 0.5, b = true })"));
    CHECK(config.fallback == std::vector<std::string>{"a", "b"});
    CHECK(config.plugin_dirs.at(0) == folder.path() / "here");
    CHECK((config.limits.max_depth == 9 && config.limits.max_bytes == 99));
    CHECK((config.read.allow_comments && config.read.refuse_repeated_keys &&
           !config.read.allow_trailing_commas));
    CHECK((config.shadow.backend == "c" && config.shadow.sample_rate == 1));
    CHECK(config.plugins.at("mine").path == folder.path() / "x.so");
    CHECK(config.plugins.at("mine").options ==
          std::map<std::string, std::string>{{"s", "t"}, {"i", "1"}, {"f", "0.5"}, {"b", "true"}});
}

TEST_CASE_METHOD(WithConfig, "a mistake in the config is named with its line") {
    CHECK(complaint("\nbakend = 'poco'") ==
          R"(:2:1: unknown key "bakend"; did you mean "backend"?)");
    CHECK(complaint("[limits]\nmax_dept = 1") ==
          R"(:2:1: unknown key "limits.max_dept"; did you mean "max_depth"?)");
    CHECK_THAT(complaint("[limits]\nbackend = 'poco'"), contains("belongs at the top"));
    CHECK(complaint("backend = 3") == ":1:11: backend must be a string, but is of type integer");
    CHECK(complaint("fallback = 'poco'") ==
          ":1:12: fallback must be an array of strings, but is of type string");
    CHECK(complaint("[limits]\nmax_depth = 0") ==
          ":2:13: limits.max_depth must be from 1 to 1024, but is 0");
    CHECK(complaint("backend = poco").starts_with(":1:11: invalid TOML"));
    CHECK(complaint("μ = 1").starts_with(":1:1: invalid TOML"));
    CHECK_THAT(complaint("version = 2\nnew_key = 1"), contains("newer than this jsonplug"));
    CHECK(complaint("[shadow]\nbackend = 'poco'\nsample_rate = 5") ==
          ":3: shadow.sample_rate must be from 0 to 1");
    CHECK_THAT(complaint("writer = 'simdjson'"),
               contains(":1: the backend \"simdjson\" has no writer"));
    CHECK_THAT(
        complaint(
            "backend = 'poco'\nfallback = ['builtin']\n[plugins.poco]\noptions = { nonsense = 1 }"),
        contains(":4: backend \"poco\" refuses its options"));
    const std::string unknown = complaint("\nbackend = 'simdjsn'");
    CHECK(unknown.starts_with(":2: unknown backend \"simdjsn\" (available: boost_json, builtin, "));
    CHECK(unknown.ends_with("did you mean \"simdjson\"?"));
    CHECK_THAT(thrown_by([&] { load(folder.path() / "absent.toml"); }).message(),
               contains("absent.toml: cannot read the file"));
}

TEST_CASE_METHOD(WithConfig, "a plugin that cannot be loaded is named with the cause") {
    CHECK_THAT(complaint_about("absent.so"), contains("does not exist"));
    CHECK_THAT(complaint_about(folder.write("text.so", std::string(200, 'x'))),
               contains("not a plugin"));
    const auto cut =
        folder.write("cut.so", read_text(fixtures / "libfixture_other_abi.so").substr(0, 5000));
    CHECK_THAT(complaint_about(cut), contains("cut off"));
    CHECK_THAT(complaint_about(fixtures / "libfixture_other_abi.so"),
               contains("built for ABI version 2"));
    CHECK_THAT(complaint_about(fixtures / "libfixture_needs_library.so"),
               contains("missing dependency (libfixture_dependency.so: "));
    CHECK_THAT(complaint_about(fixtures / "libfixture_needs_symbol.so"),
               contains("undefined symbol: fixture_dependency"));
    // Last, because it stays loaded and would then be found as a dependency.
    CHECK_THAT(complaint_about(fixtures / "libfixture_dependency.so"),
               contains("not a plugin: it exports no jsonplug_entry"));
}

TEST_CASE_METHOD(WithConfig,
                 "a fallback is taken with a warning, only when the backend cannot be loaded") {
    std::vector<std::string> warnings;
    Config config{.backend = "absent",
                  .fallback = {"also_absent", "poco"},
                  .on_warning = [&](std::string_view text) { warnings.emplace_back(text); }};
    CHECK(load(config)->name() == "poco");
    config.backend = "rapidjson";
    CHECK(load(config)->name() == "rapidjson");
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], contains("\"absent\"") && contains("using the fallback \"poco\""));
    CHECK_THAT(complaint("backend = 'one'\nfallback = ['two']"),
               contains("\"one\"") && contains("\"two\""));
}

TEST_CASE_METHOD(WithConfig, "plugins are found in plugin_dirs, never in the working directory") {
    fs::create_directory(folder.path() / "more");
    fs::copy(plugin_folder / "libjsonplug_poco.so", folder.path() / "more/libjsonplug_copy.so");
    CHECK(load_text("backend = 'copy'\nplugin_dirs = ['more']")->deserialize<int>("5") == 5);

    folder.write("more/plugins.toml", "backend = 'copy'");
    const std::string example = run_words(JSONPLUG_EXAMPLE) + " " +
                                shell_word(JSONPLUG_SOURCE_DIR "/examples/catalogue.json");
    const std::string inside = "cd " + shell_word(folder.path() / "more") + " && ";
    const auto ignoring = run_command(inside + example);
    CHECK(ignoring.status == 0);
    CHECK_THAT(ignoring.out, !contains("copy"));
    CHECK_THAT(run_command(inside + "JSONPLUG_CONFIG=plugins.toml " + example).err,
               contains("unknown backend \"copy\""));
}

TEST_CASE_METHOD(WithConfig,
                 "the config is the variable's, then the executable's, then the installation's") {
    CHECK(read_config().file == fs::canonical(JSONPLUG_SOURCE_DIR "/plugins.toml"));
    fs::copy(JSONPLUG_EXAMPLE, folder.path() / "program");
    folder.write("plugins.toml", "backend = 'poco'");
    const std::string other = shell_word(folder.write("other.toml", "backend = 'boost_json'"));
    const auto selected = [&](const std::string& variables) {
        return run_command(variables + " " + run_words(folder.path() / "program") + " " +
                           shell_word(JSONPLUG_SOURCE_DIR "/examples/catalogue.json"));
    };
    CHECK(selected("").out.starts_with("selected backend: poco\n"));
    CHECK(selected("JSONPLUG_CONFIG=" + other).out.starts_with("selected backend: boost_json\n"));
    CHECK(selected("JSONPLUG_BACKEND=RapidJSON").out.starts_with("selected backend: rapidjson\n"));
    folder.write("plugins.toml", "fallback = ['poco']");
    CHECK_THAT(selected("JSONPLUG_BACKEND=typo").err,
               contains("unknown backend \"typo\" in JSONPLUG_BACKEND"));
    CHECK(selected("JSONPLUG_BACKEND=typo").status == 2);
    CHECK(selected("JSONPLUG_CONFIG=/no/such.toml").status == 2);
}

} // namespace jsonplug::test
