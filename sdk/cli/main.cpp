#include "scaffold.hpp"

#include <jsonplug/conformance.hpp>
#include <jsonplug/platform/paths.hpp>

#include <CLI/CLI.hpp>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/nowide/args.hpp>

#include <iomanip>
#include <iostream>

namespace {

using namespace jsonplug;

constexpr int check_failed = 1;
constexpr int bad_usage = 2;

struct NewArguments {
    std::string name;
    std::string language = "cpp";
    bool is_format = false;
};

struct CheckArguments {
    std::string file;
    conformance::Settings settings;
    double timeout_seconds = std::chrono::duration<double>(settings.timeout).count();
    std::vector<std::string> options;
};

int run_new(const NewArguments& arguments) {
    const std::string& name = arguments.name;
    if (arguments.is_format && arguments.language != "cpp") {
        throw std::invalid_argument("--format writes C++, so it does not go with --lang c");
    }
    sdk::scaffold(name, arguments.is_format ? "format" : arguments.language);

    std::error_code unknown;
    const auto prefix = boost::dll::program_location(unknown).parent_path().parent_path();
    std::cout << "Wrote the folder " << name << ". Next:\n\n  cd " << name << "\n  cmake -B build";
    if (!unknown) {
        std::cout << " -DCMAKE_PREFIX_PATH=" << std::quoted(prefix.generic_string());
    }
    std::cout << "\n  cmake --build build\n  jsonplug-sdk check build/libjsonplug_" << name
              << JSONPLUG_SUFFIX "\n  jsonplug list --config plugins.toml\n";
    return 0;
}

int run_check(CheckArguments arguments) {
    conformance::Settings& settings = arguments.settings;
    settings.timeout = std::chrono::ceil<std::chrono::milliseconds>(
        std::chrono::duration<double>(arguments.timeout_seconds));
    for (const std::string& option : arguments.options) {
        const std::size_t equals = option.find('=');
        if (equals == std::string::npos) {
            throw std::invalid_argument("--option needs KEY=VALUE, but got \"" + option + '"');
        }
        settings.options[option.substr(0, equals)] = option.substr(equals + 1);
    }
    const conformance::Report report =
        conformance::check(detail::path_from_utf8(arguments.file), settings);
    std::cout << report;
    return report.passed() ? 0 : check_failed;
}

} // namespace

int main(int argc, char** argv) {
    const boost::nowide::args in_utf8(argc, argv);
    CLI::App app("Starts and checks plugins for jsonplug.", "jsonplug-sdk");
    app.set_version_flag("--version", "jsonplug-sdk " JSONPLUG_VERSION_TEXT);
    app.require_subcommand(0, 1)->allow_windows_style_options(false);

    NewArguments project;
    CLI::App* create = app.add_subcommand("new", "Write a plugin project into the folder NAME");
    create->add_option("NAME", project.name, "The plugin's name")->required();
    create->add_option("--lang", project.language, "The plugin's language")
        ->check(CLI::IsMember({"cpp", "c"}))
        ->capture_default_str();
    create->add_flag("--format", project.is_format, "A text format, in place of a JSON backend");

    CheckArguments plugin;
    CLI::App* check = app.add_subcommand("check", "Test the plugin of a backend or a format");
    check->add_option("PLUGIN_FILE", plugin.file, "Such as build/libjsonplug_mine" JSONPLUG_SUFFIX)
        ->required();
    check->add_option("--option", plugin.options, "KEY=VALUE, as in `options` of plugins.toml")
        ->allow_extra_args(false);
    check->add_option("--seed", plugin.settings.seed, "The seed of the generated cases")
        ->capture_default_str();
    check->add_option("--generated", plugin.settings.generated, "Cases from each generator")
        ->check(CLI::Range(0, 1'000'000))
        ->capture_default_str();
    check->add_option("--timeout", plugin.timeout_seconds, "Seconds until one input is a hang")
        ->check(CLI::Range(0.1, 86'400.0))
        ->capture_default_str();

    try {
        app.parse(argc, argv);
        if (app.get_subcommands().empty()) {
            std::cerr << app.help();
            return bad_usage;
        }
        return create->parsed() ? run_new(project) : run_check(plugin);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    } catch (const std::exception& error) {
        std::cerr << "jsonplug-sdk: " << error.what() << '\n';
        return bad_usage;
    }
}
