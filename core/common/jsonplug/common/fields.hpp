#pragma once

#include <jsonplug/abi/type.h>
#include <jsonplug/common/keys.hpp>

#include <span>
#include <string_view>

// The rules for a record's fields: missing, repeated, unknown and omitted keys, and sibling tags.
namespace jsonplug::detail {

inline bool has_flag(const jsonplug_field& field, std::uint32_t flags) noexcept {
    return (field.flags & flags) != 0;
}

/// Gives a member the value that the absence of its key means. False for a required field, and
/// where that failed.
inline bool restore_absent(const jsonplug_field& field, void* member) noexcept {
    return field.restore != nullptr ? field.restore(member)
                                    : has_flag(field, JSONPLUG_FIELD_WRITE_ONLY);
}

/// Of a repeated key the last value counts. A tag may never be repeated, for content has been read
/// by the first.
inline bool may_repeat(const jsonplug_field& field, bool refuses_repeated_keys) noexcept {
    return !refuses_repeated_keys && !has_flag(field, JSONPLUG_FIELD_TAG);
}

/// For a key that is no field's, in a record that does not keep such keys.
inline bool may_skip_unknown(const jsonplug_type& record, bool refuses_unknown_keys) noexcept {
    return !refuses_unknown_keys && (record.features & JSONPLUG_FEATURE_REFUSES_UNKNOWN) == 0;
}

/// Whether writing leaves this member out.
inline bool is_omitted(const jsonplug_field& field, const void* member) noexcept {
    if (has_flag(field, JSONPLUG_FIELD_OMIT_NULL) &&
        field.type->as.nullable.get(member) == nullptr) {
        return true;
    }
    return field.omit != nullptr && field.omit(member);
}

/// The first field that has the key as its name or an alias in some ASCII case, or null.
inline const jsonplug_field* find_in_any_case(const jsonplug_record_type& record,
                                              std::string_view key) noexcept {
    const auto is_key = [&](jsonplug_chars name) {
        return is_same_in_any_case({name.data, name.size}, key);
    };
    for (const jsonplug_field& field : std::span(record.fields, record.field_count)) {
        if (is_key(field.name) ||
            std::any_of(field.aliases, field.aliases + field.alias_count, is_key)) {
            return &field;
        }
    }
    return nullptr;
}

/// A value and its descriptor.
struct TypedPlace {
    /// Null where there is no such value.
    const jsonplug_type* type = nullptr;
    void* object = nullptr;
};

/// The alternative for unknown tags is a record of these two fields.
enum class FallbackPart { tag, content };

/// A part of the alternative for unknown tags, whose object is `held`.
inline TypedPlace part_of_fallback(const jsonplug_type& fallback, const void* held,
                                   FallbackPart part) noexcept {
    const jsonplug_field& field = fallback.as.record.fields[static_cast<std::size_t>(part)];
    return {field.type, static_cast<char*>(const_cast<void*>(held)) + field.offset};
}

/// Makes an alternative the active one, as its tag asks, and answers it; null on failure. If it is
/// active already, it keeps its content. The alternative for unknown tags is given the tag.
inline void* select_tagged(const jsonplug_choice_type& choice, void* object, std::size_t index,
                           std::string_view tag) noexcept {
    void* held = choice.select(object, index);
    const jsonplug_alternative& alternative = choice.alternatives[index];
    if (held == nullptr || alternative.tag.data != nullptr) {
        return held;
    }
    const auto [type, kept] = part_of_fallback(*alternative.type, held, FallbackPart::tag);
    return type->as.text.assign(kept, tag.data(), tag.size()) ? held : nullptr;
}

} // namespace jsonplug::detail
