#pragma once

#include <jsonplug/common/fields.hpp>

#include <algorithm>
#include <span>
#include <string_view>

// Questions that the C descriptors answer by themselves, without a plan or core's indexes.
namespace jsonplug::detail {

inline std::string_view text_of(jsonplug_chars chars) noexcept {
    return {chars.data, chars.size};
}

inline bool must_be_present(const jsonplug_field& field) noexcept {
    return field.restore == nullptr && !has_flag(field, JSONPLUG_FIELD_WRITE_ONLY);
}

/// The fewest and the most elements of a list or a positional record.
inline jsonplug_bounds length_of(const jsonplug_type& type) noexcept {
    if (type.kind == JSONPLUG_KIND_RECORD) {
        std::size_t least = type.as.record.field_count;
        while (least > 0 && !must_be_present(type.as.record.fields[least - 1])) {
            --least;
        }
        return {{.natural = least}, {.natural = type.as.record.field_count}};
    }
    if ((type.features & JSONPLUG_FEATURE_FIXED) != 0) {
        return {{.natural = type.as.list.length}, {.natural = type.as.list.length}};
    }
    return (type.features & JSONPLUG_FEATURE_BOUNDED) != 0
               ? *jsonplug_extras(&type)->bounds
               : jsonplug_bounds{{.natural = 0}, {.natural = UINT64_MAX}};
}

/// The search starts at `expected`, since keys mostly come in the order of their fields.
inline const jsonplug_field* find_field(const jsonplug_type& type, std::size_t expected,
                                        std::string_view key) noexcept {
    const jsonplug_record_type& record = type.as.record;
    const auto is_key = [&](jsonplug_chars name) { return text_of(name) == key; };
    for (std::size_t left = record.field_count; left > 0; --left, ++expected) {
        expected = expected < record.field_count ? expected : 0;
        const jsonplug_field& field = record.fields[expected];
        if (is_key(field.name) ||
            std::any_of(field.aliases, field.aliases + field.alias_count, is_key)) {
            return &field;
        }
    }
    return (type.features & JSONPLUG_FEATURE_ANY_KEY_CASE) != 0 ? find_in_any_case(record, key)
                                                                : nullptr;
}

inline std::span<const jsonplug_alternative> alternatives_in(const jsonplug_type& choice) noexcept {
    return {choice.as.choice.alternatives, choice.as.choice.alternative_count};
}

/// Whether the choice's tag stands in its own object: among the keys, or as the only key.
inline bool holds_its_tag(const jsonplug_type& choice) noexcept {
    return choice.as.choice.tag_key.data != nullptr ||
           (choice.features & JSONPLUG_FEATURE_TAG_AS_KEY) != 0;
}

/// The alternative with this tag, or else the one for unknown tags, or else null.
inline const jsonplug_alternative* alternative_named(const jsonplug_type& choice,
                                                     std::string_view tag) noexcept {
    const jsonplug_alternative* fallback = nullptr;
    for (const jsonplug_alternative& alternative : alternatives_in(choice)) {
        if (alternative.tag.data == nullptr) {
            fallback = alternative.type->kind == JSONPLUG_KIND_RECORD ? &alternative : fallback;
        } else if (text_of(alternative.tag) == tag) {
            return &alternative;
        }
    }
    return fallback;
}

/// Of a tagged choice: the alternative that is a bare null, if there is one.
inline const jsonplug_alternative* untagged_null_of(const jsonplug_type& choice) noexcept {
    for (const jsonplug_alternative& alternative : alternatives_in(choice)) {
        if (alternative.tag.data == nullptr && alternative.type->kind == JSONPLUG_KIND_NULLABLE) {
            return &alternative;
        }
    }
    return nullptr;
}

} // namespace jsonplug::detail
