#pragma once

#include "documents.hpp"
#include "read_as.hpp"

#include <jsonplug/backends.hpp>
#include <jsonplug/platform/paths.hpp>

#include <CLI/CLI.hpp>
#include <boost/nowide/args.hpp>

#include <sstream>

// CLI11 is slow to compile, so only each tool's main file includes this.
namespace jsonplug::cli {

/// The arguments of every tool that reads JSON.
struct CommonArguments {
    std::optional<std::filesystem::path> config_file;
    ReadOptions read;

    void add_config_option(CLI::App& app) {
        const auto take = [this](const std::string& file) {
            if (file.empty()) {
                throw CLI::ValidationError("--config", "the file's name is empty");
            }
            config_file = detail::path_from_utf8(file);
        };
        app.add_option_function<std::string>("--config", take, "Use this plugins.toml")
            ->type_name("FILE");
    }

    void add_read_options(CLI::App& app) {
        app.add_flag("--allow-comments", read.allow_comments, "Accept // and /* */ comments");
        app.add_flag("--allow-trailing-commas", read.allow_trailing_commas,
                     "Accept a comma before ] or }");
        app.add_flag("--allow-repeated-keys", read.allow_repeated_keys,
                     "Keep the last value of a key that comes twice");
        app.add_flag("--refuse-repeated-keys", read.refuse_repeated_keys,
                     "Make a repeated key an error");
        app.add_flag("--replace-invalid-text", read.replace_invalid_text,
                     "Read invalid UTF-8 as U+FFFD");
        const auto take = [this](const std::string& name) {
            read.non_finite = name == "null"      ? NonFinite::null
                              : name == "literal" ? NonFinite::literal
                                                  : NonFinite::text;
        };
        app.add_option_function<std::string>("--non-finite", take,
                                             "How JSON spells NaN and infinity")
            ->check(CLI::IsMember({"null", "literal", "text"}));
    }

    Config config() const {
        Config config = read_config(config_file);
        config.read = read | config.read;
        return config;
    }
};

/// Gives the option `--lines`.
inline CLI::Option* add_reading_options(CLI::App& app, Reading& reading) {
    app.add_option("--from", reading.from, "The input's format, if not that of its extension")
        ->type_name("NAME");
    return app.add_flag("--lines", reading.lines, "Read JSON Lines, whatever the input looks like");
}

/// `target` is a ReadAs, or an optional one.
template <class Target> CLI::Option* add_as_option(CLI::App& app, Target& target) {
    const auto take = [&target](const std::string& name) {
        target = name == "typed"      ? ReadAs::typed
                 : name == "document" ? ReadAs::document
                                      : ReadAs::value;
    };
    return app
        .add_option_function<std::string>(
            "--as", take,
            "Read the files as jsonplug::Value (the default), as jsonplug::Document, or into "
            "generated structs, which are compiled with CXX or c++")
        ->check(CLI::IsMember({"value", "document", "typed"}));
}

/// Parses the arguments and does the work, unless they are wrong or ask for help.
inline Status parse_and_run(CLI::App& app, int argc, char** argv,
                            const std::function<Status()>& work) {
    app.set_version_flag("--version", app.get_name() + " " + std::string(version()));
    app.footer(
        "Exit status: 0; 1 for bad data or a failed check; 2 for bad usage, config or plugin.");
    return run_tool([&] {
        const boost::nowide::args in_utf8(argc, argv);
        try {
            app.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            std::ostringstream text;
            if (app.exit(error, text, text) != 0) {
                throw std::invalid_argument(text.str());
            }
            print(text.str());
            return success;
        }
        return work();
    });
}

} // namespace jsonplug::cli
