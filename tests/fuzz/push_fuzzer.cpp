// PushReader: against itself with the input cut elsewhere, and against reading the text whole.
#include "fuzz/fuzzing.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::test {
namespace {

using Outcomes = std::vector<std::string>;

Outcomes pushed(const JsonObjectSerializer& json, std::string_view input, std::size_t chunk_size,
                ReadOptions options) {
    PushReader reader(json, options);
    Outcomes outcomes;
    for (std::size_t at = 0; at < input.size() + chunk_size; at += chunk_size) {
        at < input.size() ? reader.feed(input.substr(at, chunk_size)) : reader.finish();
        while (const auto document = reader.next<Value>()) {
            require(outcomes.size() < input.size(), "reading ends");
            require_equal(reader.text(),
                          input.substr(reader.position().offset, reader.text().size()));
            outcomes.push_back(*document ? core().serialize(**document)
                                         : document->error().message());
        }
    }
    return outcomes;
}

} // namespace

void fuzz(std::string_view input) {
    static const auto small = load(Config{.backend = "builtin", .limits = {.max_bytes = 70}});
    for (const bool relaxed : {false, true}) {
        const ReadOptions options{.allow_comments = relaxed, .allow_trailing_commas = relaxed};
        for (const JsonObjectSerializer* json : {&core(), small.get()}) {
            const Outcomes whole = pushed(*json, input, input.size() + 1, options);
            require(pushed(*json, input, 1, options) == whole &&
                        pushed(*json, input, 67, options) == whole,
                    "the cuts make no difference");
            if (const auto value = json->try_deserialize<Value>(input, options)) {
                require(whole == Outcomes{core().serialize(*value)}, "one document is one result");
            }
        }
    }
}

} // namespace jsonplug::test
