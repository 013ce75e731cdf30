// The reference parser, judged by a parser that shares no code with it.
#include "fuzz/fuzzing.hpp"

#include <jsonplug/jsonplug.hpp>

#include <nlohmann/json.hpp>

void jsonplug::test::fuzz(std::string_view input) {
    // As for nlohmann/json, the last value of a key counts.
    const auto ours = core().try_deserialize<Value>(input, {.allow_repeated_keys = true});
    if (!ours) {
        require(ours.error().offset <= input.size(), "an error lies inside the input");
        require(!excerpt(input, ours.error().offset).empty(), "an error has an excerpt");
    }
    // nlohmann/json takes a NUL for the end, and has no depth limit and no big integers.
    const auto theirs = nlohmann::json::parse(input, nullptr, false);
    if (!ours) {
        require(theirs.is_discarded() || ours.error().code == ErrorCode::too_deep ||
                    input.find('\0') != std::string_view::npos,
                "what is refused is no JSON");
    } else if (theirs.is_discarded()) {
        require(input.size() > 308, "what is accepted is JSON");
    } else {
        require(nlohmann::json::parse(core().serialize(*ours)) == theirs, "the values are equal");
    }
}
