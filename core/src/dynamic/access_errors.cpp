#include "dynamic/access_errors.hpp"

#include "text/wording.hpp"

#include <array>

namespace jsonplug::detail {

Error wrong_kind(std::string_view expected, Value::Kind found) {
    constexpr std::array phrases{"null",     "a boolean", "a number", "a number",
                                 "a string", "an array",  "an object"};
    return {ErrorCode::type_mismatch, "expected " + std::string(expected) + ", found " +
                                          phrases[static_cast<std::size_t>(found)]};
}

Error no_member(std::string_view key, Value::Kind kind) {
    if (kind != Value::Kind::object) {
        return {ErrorCode::type_mismatch,
                wrong_kind("an object", kind).reason + ", which has no key " + in_quotes(key)};
    }
    return {ErrorCode::missing_field, "missing field " + in_quotes(key)};
}

Error no_element(std::size_t index, Value::Kind kind, std::size_t size) {
    const std::string element = "no element " + std::to_string(index);
    if (kind != Value::Kind::array) {
        return {ErrorCode::type_mismatch,
                wrong_kind("an array", kind).reason + ", which has " + element};
    }
    return {ErrorCode::wrong_length,
            "there is " + element + " in an array of " + std::to_string(size)};
}

void refuse_key_of_element() {
    throw Error(ErrorCode::type_mismatch, "only the members of an object have keys");
}

} // namespace jsonplug::detail
