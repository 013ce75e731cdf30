#include "commands.hpp"

#include <jsonplug/jsonplug.hpp>
#include <jsonplug/platform/paths.hpp>

#include <algorithm>
#include <utility>

namespace jsonplug::cli {
namespace {

/// Here a file is no more likely to be JSON than anything else.
void check_extension(const std::string& file, const Config& config) {
    if (format_by_extension(detail::path_from_utf8(file), config)) {
        return;
    }
    std::string known;
    for (const FormatInfo& format : list_formats(config)) {
        for (const std::string& extension : format.extensions) {
            known += (known.empty() ? "." : ", .") + extension;
        }
    }
    throw std::invalid_argument(file + ": its extension tells no format (known: " + known +
                                "); name one with --from");
}

} // namespace

Status convert(const Config& config, const ConvertRequest& request) {
    const FormatInfo to = named_format(request.to, "--to", config);
    if (request.reading.from.empty() && !request.reading.lines) {
        check_extension(request.file, config);
    }
    if (to.name == "json") {
        return format(config, {.file = request.file,
                               .reading = request.reading,
                               .writing = {.pretty = request.pretty}});
    }
    if (request.pretty && !to.is_text) {
        throw std::invalid_argument("--pretty is for --to json and other text formats only");
    }
    if (is_terminal(stdout) && !to.is_text) {
        throw std::invalid_argument("will not print binary data to a terminal: send the " +
                                    to.name + " to a file or a pipe");
    }
    const auto json = load(config);
    const auto writer = load_format(to.name, config);
    Reading reading = request.reading;
    reading.needs_text = false;

    Status status = success;
    // Unlike a Value, a Document keeps bytes, times, UUIDs and integer keys.
    jsonplug::Document read;
    std::string bytes;
    bool is_first = true;
    const Status input =
        for_each_document(request.file, reading, config, [&](const Document& each) {
            if (!is_first && to.is_text && !to.separator) {
                throw std::invalid_argument(each.file +
                                            ": it has several documents, but a file of " + to.name +
                                            " holds only one");
            }
            Result<void> result = each.original != nullptr
                                      ? Result<void>()
                                      : json->try_deserialize_into(each.text, read);
            if (result) {
                result =
                    writer->try_serialize(each.original != nullptr ? *each.original : read, bytes);
            }
            if (!result) {
                status = std::max(status, report(result.error(), each));
                return true;
            }
            return (std::exchange(is_first, false) || print(to.separator.value_or(""))) &&
                   print(bytes);
        });
    return std::max(status, input);
}

} // namespace jsonplug::cli
