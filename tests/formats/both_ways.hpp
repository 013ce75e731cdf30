#pragma once

#include "support/catch.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

// Runs one case through a format's `direct` and through its items, which must agree.
namespace jsonplug::test {

inline const std::vector<std::string> all_formats{"bson", "cbor", "msgpack"};

/// Blanks between the bytes are ignored.
std::string from_hex(std::string_view digits);
std::string to_hex(std::string_view bytes);

const JsonObjectSerializer& format(const std::string& name);
/// Core's own JSON.
const JsonObjectSerializer& json();

/// What was read as JSON text, or else "code path @offset".
std::string decoded(const std::string& name, Type type, std::string_view bytes);
/// The bytes in hexadecimal digits, or else "code path".
std::string encoded(const std::string& name, Type type, const void* object);

template <class T = Value> std::string from(const std::string& name, std::string_view digits) {
    return decoded(name, type_of<T>(), from_hex(digits));
}

template <class T> std::string to(const std::string& name, const T& object) {
    return encoded(name, type_of<T>(), &object);
}

} // namespace jsonplug::test
