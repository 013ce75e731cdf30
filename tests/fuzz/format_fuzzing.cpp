#include "fuzz/format_fuzzing.hpp"

#include "formats/events_only.hpp"
#include "fuzz/fuzzing.hpp"

#include <jsonplug/document.hpp>

namespace jsonplug::test {
namespace {

std::string as_json(const Document& document) {
    const Result<std::string> text =
        core().try_serialize(document, {.non_finite = NonFinite::literal});
    return text ? *text : text.error().message();
}

} // namespace

// `direct` and the items must agree on any input, and a document that was read must survive being
// written and read again.
void fuzz_format(const char* name, std::string_view input) {
    static const auto format = load_format(name, {});
    static const auto events_only = load_events_only(name);
    for (const Type type : fuzzed_types()) {
        // A syntax error starts with the name under which the format was loaded.
        std::string by_items = outcome(*events_only, type, input);
        if (const std::string start = "error: invalid " + events_only->name();
            by_items.starts_with(start)) {
            by_items.replace(0, start.size(), std::string("error: invalid ") + name);
        }
        // Only `direct` can give a Document the bytes of a foreign value.
        if (type != type_of<Document>() || by_items.find("no counterpart") == std::string::npos) {
            require_equal(outcome(*format, type, input), by_items);
        }
    }
    if (const auto document = format->try_deserialize<Document>(input)) {
        const Result<std::string> written = format->try_serialize(*document);
        if (!written) {
            require(written.error().reason.find("row of tags") != std::string::npos,
                    "a format takes back what it gave");
            return;
        }
        const std::string& bytes = *written;
        require_equal(as_json(*document), as_json(format->deserialize<Document>(bytes)));
        require_equal(bytes, format->serialize(format->deserialize<Document>(bytes)));
    }
}

// No input is the plugin's own fault, and a document that was read must survive being written and
// read again.
void fuzz_text_format(const char* name, std::string_view input) {
    // What aliases may always repeat takes too long here.
    if (std::ranges::count(input, '*') > 20) {
        return;
    }
    static const auto format = load_format(name, {});
    for (const Type type : fuzzed_types()) {
        const auto object = format->try_deserialize(input, type);
        require(object ||
                    (object.error().code != ErrorCode::backend_failure && object.error().line != 0),
                "an error is the input's, and has a line");
    }
    if (const auto document = format->try_deserialize<Document>(input)) {
        const std::string text = format->serialize(*document);
        require_equal(text, format->serialize(format->deserialize<Document>(text)));
        const auto value = format->try_deserialize<Value>(input);
        require(!value || *value == format->deserialize<Value>(text), "it reads back equal");
    }
}

} // namespace jsonplug::test
