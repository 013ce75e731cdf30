#include "fuzz/format_fuzzing.hpp"

#include "formats/events_only.hpp"
#include "fuzz/fuzzing.hpp"

#include <jsonplug/document.hpp>

namespace jsonplug::test {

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
        require_equal(outcome(*format, type, input), by_items);
    }
    if (const auto document = format->try_deserialize<Document>(input)) {
        const std::string bytes = format->serialize(*document);
        require_equal(core().serialize(*document), outcome(*format, type_of<Document>(), bytes));
        require_equal(bytes, format->serialize(format->deserialize<Document>(bytes)));
    }
}

} // namespace jsonplug::test
