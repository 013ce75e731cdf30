#pragma once

#include "types/type_plan.hpp"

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
    return holds_at(&text, 0, Text{text.data(), text.size()});
}

inline bool is_open(const std::vector<int>& list) noexcept {
    return holds_at(&list, 0, list.data()) &&
           holds_at(&list, sizeof(void*), list.data() + list.size());
}

inline bool is_open(const std::optional<int>& number) noexcept {
    return holds_at(&number, sizeof(int), number.has_value()) &&
           (!number || holds_at(&number, 0, *number));
}

/// Whether the standard library's string, vector or optional is as Node::is_open says.
inline bool has_open_layout(Kind kind) {
    if (kind == Kind::text) {
        const std::string brief = "short";
        return sizeof(std::string) == sizeof(OpenString) && is_open(brief) &&
               is_open(std::string(100, 'x')) &&
               brief.data() ==
                   reinterpret_cast<const char*>(&brief) + offsetof(OpenString, bytes) &&
               brief.capacity() + 1 == sizeof(OpenString::bytes);
    }
    if (kind == Kind::list) {
        // With spare capacity, the end of the elements is not that of their storage.
        std::vector<int> list(3);
        list.pop_back();
        return is_open(list);
    }
    return is_open(std::optional<int>()) && is_open(std::optional<int>(7));
}

} // namespace jsonplug::detail
