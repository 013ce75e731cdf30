#pragma once

#include <jsonplug/sdk/direct/plan.hpp>

// How many elements or members will be written. Each takes a pass over them.
namespace jsonplug::sdk::direct {

/// For a list that is not fixed, or a map.
inline std::size_t count_items(const jsonplug_type& type, const void* object) noexcept {
    std::size_t count = 0;
    const auto add = [](void* sum, auto... /*item*/) {
        return ++*static_cast<std::size_t*>(sum) != 0;
    };
    if (type.kind == JSONPLUG_KIND_MAP) {
        type.as.map.visit(object, add, &count);
    } else if (type.as.list.view != nullptr) {
        count = type.as.list.view(object).count;
    } else {
        type.as.list.visit(object, add, &count);
    }
    return count;
}

/// The fields that are not left out, and the unknown keys that the record keeps.
inline std::size_t count_members(const Node& record, const void* object) noexcept {
    std::size_t count = record.inner != nullptr
                            ? count_items(*record.inner->type, unknown_keys_of(record, object))
                            : 0;
    for (const Field& field : std::span(record.fields.data(), record.field_count)) {
        count += field.omission == Omission::never || !is_omitted(field, field.in(object)) ? 1 : 0;
    }
    return count;
}

} // namespace jsonplug::sdk::direct
