#pragma once

#include <jsonplug/abi/format.h>

#include <bson/bson.h>

#include <cstring>
#include <string_view>

namespace jsonplug::bson {

/// A document starts with its size, and ends with a NUL.
inline jsonplug_ending find_end_of_document(std::string_view bytes,
                                            jsonplug_search& search) noexcept {
    std::uint32_t size = 0;
    if (bytes.size() < sizeof size) {
        return JSONPLUG_ENDING_NOT_YET;
    }
    std::memcpy(&size, bytes.data(), sizeof size);
    size = BSON_UINT32_FROM_LE(size);
    if (size < 5 || size > INT32_MAX || (size <= bytes.size() && bytes[size - 1] != '\0')) {
        search.offset = 0;
        search.problem = "a document does not end where its size says";
        return JSONPLUG_ENDING_BROKEN;
    }
    search.offset = size;
    return size <= bytes.size() ? JSONPLUG_ENDING_FOUND : JSONPLUG_ENDING_NOT_YET;
}

} // namespace jsonplug::bson
