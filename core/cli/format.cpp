#include "commands.hpp"

#include <jsonplug/jsonplug.hpp>

#include <algorithm>
#include <span>
#include <sstream>
#include <utility>

namespace jsonplug::cli {
namespace {

Result<void> read(const JsonObjectSerializer& json, std::string_view text,
                  const FormatRequest& request, jsonplug::Document& value) {
    const std::string& input = request.input;
    const bool is_verbatim = !request.writing.canonical;
    const ReadOptions options{.allow_repeated_keys = is_verbatim};
    // The backend checks the input, but need not know each number's digits.
    const Result<void> checked =
        input == "bytes" ? json.try_deserialize_into(std::as_bytes(std::span(text)), value, options)
        : input == "chars" ? json.try_deserialize_into(std::span(text), value, options)
        : input == "stream"
            ? json.try_deserialize_into(std::istringstream(std::string(text)), value, options)
            : json.try_deserialize_into(text, value, options);
    return checked && is_verbatim ? json.try_deserialize_into(text, value, {.verbatim = true})
                                  : checked;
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

    Reading reading = request.reading;
    reading.splits_arrays = true;
    reading.needs_text = false;

    WriteOptions writing = request.writing;
    writing.non_finite = config.read.non_finite;

    Status status = success;
    jsonplug::Document value;
    std::string out;
    const std::string end_of_array = writing.breaks_lines() ? "\n]" : "]";
    bool is_in_array = false;
    const auto rewrite = [&](const Document& document) {
        const bool is_json = document.original == nullptr;
        Result<void> result = is_json ? read(*json, document.text, request, value) : Result<void>();
        const View root = is_json ? value.root() : document.original->root();
        if (result) {
            // In an array of its own, an element gets the indentation that it has in the whole.
            result = document.element ? json->try_serialize(std::span(&root, 1), out, writing)
                                      : json->try_serialize(root, out, writing);
            if (!result && document.element) {
                const Error& error = result.error();
                result = Error(error.code, error.reason, std::string(error.path).erase(0, 2));
            }
        }
        if (!result) {
            status = std::max(status, report(result.error(), document));
            return !document.element;
        }
        if (!document.element) {
            return print(out) && print("\n");
        }
        const std::size_t start = out.find('[');
        out[start] = std::exchange(is_in_array, true) ? ',' : '[';
        return print(std::string_view(out).substr(start, out.rfind(end_of_array) - start));
    };
    const Status input = for_each_document(request.file, reading, config, rewrite);
    status = std::max(status, input);
    // After an error the array stays open, so that nobody takes a part for the whole.
    if (is_in_array) {
        print((status == success ? end_of_array : "") + "\n");
    }

    if (request.stats) {
        complain("backend=" + json->name() + " declined=" + std::to_string(json->stats().declined));
    }
    return status;
}

} // namespace jsonplug::cli
