#include "commands.hpp"
#include "documents.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/formats.hpp>
#include <jsonplug/platform/paths.hpp>
#include <jsonplug/serializer.hpp>

#include <iostream>

namespace jsonplug::cli {
namespace {

/// Whoever names a format is to blame for the name, and not the config.
FormatInfo named_format(const std::string& name, const char* option, const Config& config) {
    try {
        return find_format(name, config);
    } catch (const Error& error) {
        throw error.line == 0 ? error.in_file(option) : error;
    }
}

FormatInfo format_by_extension(const std::string& file, const Config& config) {
    if (file == "-") {
        throw std::invalid_argument("name the format of standard input with --from");
    }
    const std::string extension = lower_case(detail::path_from_utf8(file).extension().string());
    std::string known;
    for (FormatInfo& format : list_formats(config)) {
        for (const std::string& each : format.extensions) {
            if (extension == '.' + each) {
                return std::move(format);
            }
            known += (known.empty() ? "." : ", .") + each;
        }
    }
    throw std::invalid_argument(file + ": its extension tells no format (known: " + known +
                                "); name one with --from");
}

} // namespace

Status convert(const Config& config, const ConvertRequest& request) {
    const FormatInfo to = named_format(request.to, "--to", config);
    const FormatInfo from = request.from.empty() ? format_by_extension(request.file, config)
                                                 : named_format(request.from, "--from", config);
    const bool writes_json = to.name == "json";
    if (!writes_json && request.pretty) {
        throw std::invalid_argument("--pretty is for --to json only");
    }
    if (!writes_json && prints_to_terminal()) {
        throw std::invalid_argument("will not print binary data to a terminal: send the " +
                                    to.name + " to a file or a pipe");
    }
    const auto reader = load_format(from.name, config);
    const auto writer = load_format(to.name, config);

    // Unlike a Value, a Document keeps bytes, times, UUIDs and integer keys.
    const bool is_stdin = request.file == "-";
    const auto document =
        is_stdin ? reader->try_deserialize<jsonplug::Document>(std::cin)
                 : reader->try_read_file<jsonplug::Document>(detail::path_from_utf8(request.file));
    const auto bytes =
        document ? writer->try_serialize(*document, {.pretty = request.pretty}) : document.error();
    if (!bytes) {
        return report(bytes.error().in_file(name_of_input(request.file)));
    }
    if (print(*bytes) && writes_json) {
        print("\n");
    }
    return success;
}

} // namespace jsonplug::cli
