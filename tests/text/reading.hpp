#pragma once

#include "support/catch.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/jsonplug.hpp>

namespace jsonplug::test {

inline const JsonObjectSerializer& format(const std::string& name) {
    static std::map<std::string, std::shared_ptr<const JsonObjectSerializer>> loaded;
    auto& serializer = loaded[name];
    serializer = serializer ? serializer : load_format(name, {});
    return *serializer;
}

/// "code path line:column".
inline std::string summary(const Error& error) {
    return std::string(to_string(error.code)) + ' ' + error.path + ' ' +
           std::to_string(error.line) + ':' + std::to_string(error.column);
}

/// What was read as JSON text, or else the summary of the error.
template <class T = Value> std::string read_as(const std::string& name, std::string_view text) {
    const Result<T> value = format(name).try_deserialize<T>(text);
    return value ? format("json").serialize(*value) : summary(value.error());
}

template <class T = Value> std::string reason_for(const std::string& name, std::string_view text) {
    const Result<T> value = format(name).try_deserialize<T>(text);
    return value ? "" : value.error().reason;
}

inline std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    while (count-- != 0) {
        text += piece;
    }
    return text;
}

} // namespace jsonplug::test
