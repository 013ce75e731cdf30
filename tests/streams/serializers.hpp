#pragma once

#include "core/everywhere.hpp"

#include <algorithm>

namespace jsonplug::test {

/// Those of CBOR, MessagePack and BSON that the build has.
inline std::vector<Serializer> load_binary_formats(const Config& config = {}) {
    std::vector<Serializer> formats;
    for (const FormatInfo& format : list_formats(config)) {
        if (format.name == "cbor" || format.name == "msgpack" || format.name == "bson") {
            formats.push_back(load_format(format.name, config));
        }
    }
    return formats;
}

inline const std::vector<Serializer>& binary_formats() {
    static const std::vector<Serializer> formats = load_binary_formats();
    return formats;
}

/// Every JSON backend, and then those formats.
inline std::vector<Serializer> all_serializers() {
    std::vector<Serializer> all = all_backends();
    all.insert(all.end(), binary_formats().begin(), binary_formats().end());
    return all;
}

/// Those and the text formats.
inline std::vector<Serializer> every_serializer() {
    std::vector<Serializer> all = all_serializers();
    for (const FormatInfo& format : list_formats({})) {
        if (format.is_text && format.name != "json") {
            all.push_back(load_format(format.name, {}));
        }
    }
    return all;
}

/// Null if the build lacks it.
inline Serializer binary_format(std::string_view name) {
    const auto found = std::ranges::find(binary_formats(), name, &JsonObjectSerializer::name);
    return found != binary_formats().end() ? *found : nullptr;
}

/// BSON's documents are objects.
template <class T> struct Box {
    T v;
};

} // namespace jsonplug::test
