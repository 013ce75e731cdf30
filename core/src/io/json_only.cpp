#include "io/json_only.hpp"

#include "engine/engine.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::detail {

const JsonObjectSerializer& json_only(const JsonObjectSerializer& json,
                                      std::string_view /*purpose*/) {
    return json;
}

Result<void> check_syntax(std::string_view text, const ReadOptions& options) {
    RawJson any;
    return unlimited_builtin().try_deserialize_into(
        text, any,
        {.allow_comments = options.allow_comments,
         .allow_trailing_commas = options.allow_trailing_commas});
}

} // namespace jsonplug::detail
