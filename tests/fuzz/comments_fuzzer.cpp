// The blanking of comments and trailing commas.
#include "fuzz/fuzzing.hpp"

#include <jsonplug/jsonplug.hpp>

#include <nlohmann/json.hpp>

void jsonplug::test::fuzz(std::string_view input) {
    const Type type = type_of<Value>();
    const std::string strict = outcome(core(), type, input);
    const std::string commented = outcome(core(), type, input, {.allow_comments = true});
    const std::string relaxed =
        outcome(core(), type, input, {.allow_comments = true, .allow_trailing_commas = true});
    if (!strict.starts_with("error")) {
        require_equal(commented, strict);
    }
    if (!commented.starts_with("error")) {
        require_equal(relaxed, commented);
        // nlohmann/json ends a comment at a NUL, and refuses integers past the range of a double.
        if (input.find('\0') == std::string_view::npos && input.size() <= 308) {
            require(nlohmann::json::parse(input, nullptr, false, true) ==
                        nlohmann::json::parse(commented),
                    "comments end where nlohmann/json ends them");
        }
    }
}
