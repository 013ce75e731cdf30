#include "commands.hpp"
#include "documents.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <sstream>

namespace jsonplug::cli {
namespace {

Result<void> read(const JsonObjectSerializer& json, std::string_view text, std::string_view input,
                  Value& value) {
    if (input == "bytes") {
        return json.try_deserialize_into(std::as_bytes(std::span(text)), value);
    }
    if (input == "chars") {
        return json.try_deserialize_into(std::span(text), value);
    }
    if (input == "stream") {
        return json.try_deserialize_into(std::istringstream(std::string(text)), value);
    }
    return json.try_deserialize_into(text, value);
}

/// Whoever names a backend wants that one, and the config is not to blame for the name.
std::shared_ptr<const JsonObjectSerializer> load_named(Config config, const std::string& backend) {
    config.backend = backend;
    config.fallback.clear();
    config.lines.erase("backend");
    try {
        return load(config);
    } catch (const Error& error) {
        throw error.line == 0 ? error.in_file("--backend") : error;
    }
}

} // namespace

Status format(const Config& config, const FormatRequest& request) {
    const auto json = request.backend.empty() ? load(config) : load_named(config, request.backend);

    Status status = success;
    Value value;
    std::string out;
    const auto rewrite = [&](const Document& document) {
        Result<void> result = read(*json, document.text, request.input, value);
        if (result) {
            result = json->try_serialize(value, out, request.writing);
        }
        if (!result) {
            status = std::max(status, report(result.error(), document));
            return true;
        }
        return print(out) && print("\n");
    };
    const Status reading =
        for_each_document(request.file, request.lines ? Split::lines : Split::no, config, rewrite);

    if (request.stats) {
        complain("backend=" + json->name() + " declined=" + std::to_string(json->stats().declined));
    }
    return std::max(status, reading);
}

} // namespace jsonplug::cli
