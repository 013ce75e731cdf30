// What each system does in its own way, and must do alike.
#include "platform/probe.hpp"
#include "support/catch.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/detail/enum_names.hpp>
#include <jsonplug/sdk/loaded_file.hpp>

#include <atomic>
#include <thread>

namespace jsonplug::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

const std::string awkward_name = "Zoë's данные 日本";
const fs::path awkward_path = u8"Zoë's данные 日本";

CommandResult tool(const std::string& arguments, std::string_view input = {}) {
    return run_command(run_words(TOOL_FILE) + ' ' + arguments, input);
}

} // namespace

TEST_CASE("a config and a plugin load from a path with spaces and letters of any language") {
    const TemporaryFolder folder;
    copy_probe(folder.path() / awkward_path / u8"é é");
    const fs::path config =
        folder.write(awkward_path / u8"настройки.toml", "backend = 'probe'\nplugin_dirs = ['é é']");
    CHECK(load(config)->name() == "probe");
    CHECK(load(config)->deserialize<int>("5") == 5);

    set_variable("JSONPLUG_CONFIG", config.string());
    const auto found = find_config();
    const CommandResult by_variable = tool("format --stats", "[1]");
    set_variable("JSONPLUG_CONFIG", "");
    CHECK(found == config);
    CHECK_THAT(by_variable.err, contains("backend=probe"));
    CHECK_THAT(tool("list --config " + shell_word(config)).out, contains(awkward_name));
}

TEST_CASE("files are read and written under a name with spaces and letters of any language") {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / fs::path(awkward_path).concat(".json");
    const auto json = load(Config{});
    json->write_file(file, awkward_path);
    CHECK(file_content(file) == '"' + awkward_name + "\"\n");
    CHECK(json->read_file<fs::path>(file) == awkward_path);
    CHECK(fs::directory_iterator(folder.path())->path().stem() == awkward_path);
    CHECK(tool("format " + shell_word(file)).out == file_content(file));
    CHECK(tool("convert --to json " + shell_word(file)).out == file_content(file));
    CHECK_THAT(json->try_read_file<int>(file).error().message(), contains(awkward_name));
}

TEST_CASE("a reader sees the old file or the new one, and never less") {
    const TemporaryFolder folder;
    const std::string first(100'000, 'a');
    const std::string second(200'000, 'b');
    const fs::path file = folder.write(awkward_path, first);
    std::atomic<int> replaced = 0;
    const std::jthread writer([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            try {
                replace_file(file, replaced % 2 == 0 ? second : first);
                ++replaced;
            } catch (const Error&) {
                // Windows refuses while the reader has the file open.
                continue;
            }
        }
    });
    for (int round = 0, whole_reads = 0; replaced < 20 || whole_reads < 20; ++round) {
        REQUIRE(round < 100'000);
        try {
            const std::string seen = read_text(file);
            REQUIRE((seen == first || seen == second));
            ++whole_reads;
        } catch (const Error& error) {
            // Windows lets nobody open a file while it is being renamed.
            REQUIRE_THAT(error.reason, contains("Permission denied"));
        }
        std::this_thread::sleep_for(std::chrono::microseconds(round % 1000));
    }
}

TEST_CASE("the tool's standard streams carry every byte unchanged") {
    // Line ends, and what a text stream on Windows takes for the end of the file.
    const std::string cbor = "\x65\r\n\x1a\n!"s;
    const std::string json = R"("\r\n\u001a\n!")";
    CHECK(tool("convert --from json --to cbor", json).out == cbor);
    CHECK(tool("convert --from cbor --to json", cbor).out == json + '\n');
}

TEST_CASE("a thread's states of a plugin are closed when it ends") {
    const auto json = load(Config{.backend = "probe", .plugins = {{"probe", {PROBE_FILE}}}});
    const auto open_states = [] { return std::string(open_plugin(PROBE_FILE).library_version()); };
    const std::string before = open_states();
    for (int round = 0; round < 5; ++round) {
        std::string during;
        std::thread([&] {
            static_cast<void>(json->try_deserialize<int>("1"));
            during = open_states();
        }).join();
        CHECK(std::stoi(during) == std::stoi(before) + 1);
        CHECK(open_states() == before);
    }
}

TEST_CASE("a linked format needs no file") {
    CHECK(find_format("msgpack", {}).file.empty());
    CHECK(load_format("msgpack")->serialize(std::vector{1}) == "\x91\x01");
}

TEST_CASE("loaded_file names the file that has a function") {
    CHECK(sdk::loaded_file(open_plugin(PROBE_FILE).library_version) ==
          fs::path(PROBE_FILE).filename());
}

TEST_CASE("names are found in a signature as MSVC spells it") {
    const auto signature = [](const std::string& argument) {
        return "const char *__cdecl jsonplug::detail::signature_with_pointer<" + argument +
               ">(void)";
    };
    const detail::SignatureFrame frame(signature("true"), "true");
    CHECK(frame.argument_in(signature("&Book::title")) == "&Book::title");
}

} // namespace jsonplug::test
