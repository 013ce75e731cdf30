#include "fuzz/format_fuzzing.hpp"

#include "formats/items_only.hpp"
#include "fuzz/fuzzing.hpp"

#include <jsonplug/document.hpp>

namespace jsonplug::test {

// `direct` and the items must agree on any input, and a document that was read must survive being
// written and read again.
void fuzz_format(const char* name, std::string_view input) {
    static const auto format = load_format(name, {});
    static const auto items_only = load_items_only(name);
    for (const Type type : fuzzed_types()) {
        require_equal(outcome(*format, type, input), outcome(*items_only, type, input));
    }
    if (const auto document = format->try_deserialize<Document>(input)) {
        const std::string bytes = format->serialize(*document);
        require_equal(core().serialize(*document), outcome(*format, type_of<Document>(), bytes));
        require_equal(bytes, format->serialize(format->deserialize<Document>(bytes)));
    }
}

} // namespace jsonplug::test
