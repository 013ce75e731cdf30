#pragma once

#include "core/everywhere.hpp"

// For types that cannot be read back, and for the templates that a Type cannot stand in for.
namespace jsonplug::test {

/// Core's text, or the summary of its error. Every backend must agree, and read into a Value.
template <class T> std::string written(const T& object) {
    const auto reference = builtin().try_serialize(object);
    for (const Serializer& json : all_backends()) {
        INFO(json->name());
        const auto text = json->try_serialize(object);
        REQUIRE(text.has_value() == reference.has_value());
        if (text) {
            REQUIRE(builtin().deserialize<Value>(*text) == Value::from(object));
        } else {
            REQUIRE(text.error() == reference.error());
        }
    }
    return reference ? *reference : summary(reference.error());
}

/// Whether `native` reads the whole text by itself.
template <class T> bool stays_on_fast_path(std::string_view text) {
    const auto json = load(Config{.backend = "native"});
    json->deserialize<T>(text);
    return json->stats().bytes_taken_over == 0 && json->stats().declined == 0;
}

} // namespace jsonplug::test
