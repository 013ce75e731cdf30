#include "io/json_only.hpp"

#include "backend/engine.hpp"

#include <jsonplug/jsonplug.hpp>

namespace jsonplug::detail {

const JsonObjectSerializer* json_only(const JsonObjectSerializer* json, std::string_view purpose) {
    if (!Engine::of(*json).is_json()) {
        throw only_for_json(purpose, json->name());
    }
    return json;
}

Result<void> check_syntax(std::string_view text, const ReadOptions& options) {
    RawJson any;
    return unlimited_builtin().try_deserialize_into(
        text, any,
        {.allow_comments = options.allow_comments,
         .allow_trailing_commas = options.allow_trailing_commas,
         .non_finite = options.non_finite,
         .replace_invalid_text = options.replace_invalid_text});
}

} // namespace jsonplug::detail
