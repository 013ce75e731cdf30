#pragma once

#include <jsonplug/abi/type.h>

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

// The standard does not say how its classes are laid out, so samples are asked.
namespace jsonplug::detail {

template <class Part> bool holds_at(const void* object, std::size_t offset, Part part) noexcept {
    return std::memcmp(static_cast<const char*>(object) + offset, &part, sizeof part) == 0;
}

// "Open" means that the content lies where a plugin will look for it, without a call.
inline bool is_open(const std::string& text) noexcept {
    return holds_at(&text, 0, jsonplug_chars{text.data(), text.size()});
}

inline bool is_open(const std::vector<int>& list) noexcept {
    return holds_at(&list, 0, list.data()) &&
           holds_at(&list, sizeof(void*), list.data() + list.size());
}

inline bool is_open(const std::optional<int>& number) noexcept {
    return holds_at(&number, sizeof(int), number.has_value()) &&
           (!number || holds_at(&number, 0, *number));
}

/// Whether the standard library's string, vector or optional is as JSONPLUG_HINT_OPEN_LAYOUT says.
inline bool has_open_layout(std::uint32_t kind) {
    if (kind == JSONPLUG_KIND_TEXT) {
        return is_open(std::string("short")) && is_open(std::string(100, 'x'));
    }
    if (kind == JSONPLUG_KIND_LIST) {
        // With spare capacity, the end of the elements is not that of their storage.
        std::vector<int> list(3);
        list.pop_back();
        return is_open(list);
    }
    return is_open(std::optional<int>()) && is_open(std::optional<int>(7));
}

} // namespace jsonplug::detail
