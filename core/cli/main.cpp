#include "arguments.hpp"
#include "commands.hpp"

int main(int argc, char** argv) {
    namespace cli = jsonplug::cli;
    CLI::App app("Lists jsonplug's backends, and runs JSON through them.", "jsonplug");
    app.require_subcommand(0, 1)->fallthrough();
    cli::CommonArguments common;
    common.add_config_option(app);

    CLI::App& list = *app.add_subcommand("list", "Show the backends, and which is selected");
    common.add_config_option(list);

    cli::FormatRequest formatting;
    CLI::App& format = *app.add_subcommand("format", "Read JSON and write it to standard output");
    format.add_option("FILE", formatting.file, "Standard input if missing or -");
    format.add_option("--backend", formatting.backend, "Use this backend, not the config's")
        ->type_name("NAME");
    format.add_option("--input", formatting.input, "How the text is given to the serializer")
        ->check(CLI::IsMember({"string", "bytes", "chars", "stream"}));
    format.add_flag("--lines", formatting.lines, "Read JSON Lines, and go on after a bad line");
    format.add_flag("--pretty", formatting.pretty, "Indent the output");
    format.add_flag("--stats", formatting.stats, "Print backend=NAME declined=N on standard error");
    common.add_read_options(format);
    common.add_config_option(format);

    cli::VerifyRequest verifying;
    CLI::App& verify =
        *app.add_subcommand("verify", "Check that all backends read and write files alike");
    verify.add_option("FILE", verifying.files, "JSON or JSON Lines; - is standard input")
        ->required();
    verify.add_flag("--lines", verifying.lines, "Read JSON Lines, whatever the files look like");
    common.add_read_options(verify);
    common.add_config_option(verify);

    return cli::parse_and_run(app, argc, argv, [&] {
        if (list) {
            return cli::list(common.config());
        }
        if (format) {
            return cli::format(common.config(), formatting);
        }
        if (verify) {
            return cli::verify(common.config(), verifying);
        }
        cli::complain(app.help());
        return cli::misuse;
    });
}
