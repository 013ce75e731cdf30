#include "arguments.hpp"
#include "commands.hpp"

int main(int argc, char** argv) {
    namespace cli = jsonplug::cli;
    CLI::App app("Lists jsonplug's backends, runs JSON through them, and writes structs for it.",
                 "jsonplug");
    app.require_subcommand(0, 1)->fallthrough()->allow_windows_style_options(false);
    cli::CommonArguments common;
    common.add_config_option(app);

    CLI::App& list = *app.add_subcommand("list", "Show the backends and the formats");
    common.add_config_option(list);

    cli::FormatRequest formatting;
    CLI::App& format = *app.add_subcommand("format", "Write a file to standard output as JSON");
    format.add_option("FILE", formatting.file, "Standard input if missing or -");
    format.add_option("--backend", formatting.backend, "Use this backend, not the config's")
        ->type_name("NAME");
    format.add_option("--input", formatting.input, "How the text is given to the serializer")
        ->check(CLI::IsMember({"string", "bytes", "chars", "stream"}));
    cli::add_reading_options(format, formatting.reading);
    jsonplug::WriteOptions& writing = formatting.writing;
    CLI::Option* pretty = format.add_flag("--pretty", writing.pretty, "Indent by two spaces");
    CLI::Option* indent = format.add_option("--indent", writing.indent, "Indent by N spaces")
                              ->type_name("N")
                              ->check(CLI::Range(0, jsonplug::WriteOptions::largest_indent));
    format.add_flag("--sort-keys", writing.sort_keys,
                    "Write each object's members in the order of their keys");
    CLI::Option* ascii = format.add_flag("--ascii", writing.ascii, "Escape all that is not ASCII");
    CLI::Option* width =
        format
            .add_option("--line-width", writing.line_width,
                        "Indent, and fill lines of N characters with arrays of scalars")
            ->type_name("N")
            ->check(CLI::PositiveNumber);
    format.add_flag("--canonical", writing.canonical, "Write the form of RFC 8785")
        ->excludes(pretty, indent, width, ascii);
    format.add_flag("--stats", formatting.stats, "Print backend=NAME declined=N on standard error");
    common.add_read_options(format);
    common.add_config_option(format);

    cli::ConvertRequest converting;
    CLI::App& convert =
        *app.add_subcommand("convert", "Write a file to standard output in another format");
    convert.add_option("FILE", converting.file, "Standard input if missing or -");
    cli::add_reading_options(convert, converting.reading);
    convert
        .add_option("--to", converting.to, "json, yaml, toml, cbor, msgpack, bson, or a media type")
        ->type_name("NAME")
        ->required();
    convert.add_flag("--pretty", converting.pretty, "Indent JSON output");
    common.add_read_options(convert);
    common.add_config_option(convert);

    cli::VerifyRequest verifying;
    CLI::App& verify =
        *app.add_subcommand("verify", "Check that all backends read and write files alike");
    verify.add_option("FILE", verifying.files, "In any format; - is standard input")->required();
    cli::add_reading_options(verify, verifying.reading);
    cli::add_as_option(verify, verifying.read_as);
    common.add_read_options(verify);
    common.add_config_option(verify);

    cli::GenerateRequest generating;
    CLI::App& generate =
        *app.add_subcommand("generate", "Print a C++ header with structs for samples or a schema");
    generate.add_option("FILE", generating.files, "In any format; - is standard input")->required();
    auto* schema =
        generate.add_flag("--schema", generating.schema,
                          "The files are JSON Schemas or OpenAPI; FILE#/pointer is one schema");
    generate.add_option("--name", generating.name, "The type of a whole document; Root by default")
        ->type_name("NAME");
    generate
        .add_option("--namespace", generating.name_space, "Declare the types in this namespace")
        ->type_name("NAME");
    generate.add_option("--map", generating.maps, "Make the objects at this path maps")
        ->type_name("PATH")
        ->allow_extra_args(false);
    generate.add_option("--rename", generating.renamings, "Name a type, or the type at a path")
        ->type_name("TYPE=NAME")
        ->allow_extra_args(false);
    generate
        .add_option("--unknown-keys", generating.unknown_keys,
                    "What structs do with them: by default keep for a schema, skip for samples")
        ->check(CLI::IsMember({"keep", "skip"}));
    generate.add_flag("--plain-strings", generating.plain_strings, "Leave times and UUIDs strings")
        ->needs(schema);
    cli::add_reading_options(generate, generating.reading)->excludes(schema);
    common.add_read_options(generate);
    common.add_config_option(generate);

    return cli::parse_and_run(app, argc, argv, [&] {
        if (list) {
            return cli::list(common.config());
        }
        if (format) {
            return cli::format(common.config(), formatting);
        }
        if (convert) {
            return cli::convert(common.config(), converting);
        }
        if (generate) {
            return cli::generate(common.config(), generating);
        }
        if (verify) {
            return cli::verify(common.config(), verifying);
        }
        cli::complain(app.help());
        return cli::misuse;
    });
}
