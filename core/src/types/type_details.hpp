#pragma once

#include "types/name_index.hpp"

#include <jsonplug/common/fields.hpp>
#include <jsonplug/detail/type_builder.hpp>

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jsonplug::detail {

/// With its JSON name.
using Enumerator = EnumeratorName;

/// What the rules say about a field beyond its C descriptor.
struct FieldNotes {
    std::string_view description{};
    bool is_defaulted = false;
    /// The field's type has them once it is complete.
    RuleBounds bounds{};
};

/// What core knows about a type beyond its C descriptor, and the storage that the descriptor
/// points into. It never changes once the type is ready.
struct TypeDetails {
    std::string_view name;
    const std::type_info* id = nullptr;
    std::string_view description;
    bool trivially_copyable = false;
    /// A time under the rule `lenient_time`.
    bool is_lenient = false;
    /// A nullable that is never null: it stands for its target.
    bool lends = false;
    jsonplug_bounds bounds{};
    jsonplug_constant constant{};

    /// The name of the type, this one or one inside it, that rules out a direction.
    std::string_view unreadable_part;
    std::string_view unwritable_part;
    /// Set where another descriptor serves for that use.
    const TypeInfo* created_by = nullptr;
    const TypeInfo* written_by = nullptr;

    /// The index of a field, enumerator or alternative by each of its JSON names.
    NameIndex index_by_name;
    std::deque<std::string> names;

    std::vector<jsonplug_field> fields;
    std::vector<FieldNotes> field_notes;
    std::deque<std::vector<jsonplug_chars>> aliases;
    std::optional<jsonplug_field> unknown_keys;
    bool has_unmapped_members = false;
    /// By Boost.Describe.
    bool is_described = false;

    bool is_enum = false;
    bool is_flag_set = false;
    std::vector<Enumerator> enumerators;
    std::optional<std::int64_t> fallback_value;

    std::vector<jsonplug_alternative> alternatives;
    std::array<std::uint32_t, token_count> alternative_by_token{
        no_index, no_index, no_index, no_index, no_index, no_index, no_index};
    std::uint32_t fallback_alternative = no_index;

    /// For Value: the types of its arrays and objects.
    const TypeInfo* dynamic_array = nullptr;
    const TypeInfo* dynamic_object = nullptr;

    std::uint32_t find(std::string_view json_name) const noexcept {
        return index_by_name.find(json_name);
    }
};

/// Every descriptor is the base of a TypeInfo.
inline const TypeInfo& info_of(const jsonplug_type& type) noexcept {
    return static_cast<const TypeInfo&>(type);
}

inline const TypeDetails& details_of(const jsonplug_type& type) noexcept {
    return *info_of(type).details;
}

inline bool has(const jsonplug_type& type, std::uint32_t feature) noexcept {
    return (type.features & feature) != 0;
}

inline std::string_view view(jsonplug_chars chars) noexcept {
    return {chars.data, chars.size};
}

inline std::span<const jsonplug_field> fields_of(const jsonplug_type& record) noexcept {
    return {record.as.record.fields, record.as.record.field_count};
}

/// Whether it is a record that JSON shows as an object, and not as an array.
inline bool has_named_fields(const jsonplug_type& type) noexcept {
    return type.kind == JSONPLUG_KIND_RECORD && !has(type, JSONPLUG_FEATURE_POSITIONAL);
}

/// The index of the field that takes this key, or `no_index`.
inline std::uint32_t field_named(const jsonplug_type& record, std::string_view key) noexcept {
    const std::uint32_t index = details_of(record).find(key);
    if (index != no_index || !has(record, JSONPLUG_FEATURE_ANY_KEY_CASE)) {
        return index;
    }
    const jsonplug_field* field = find_in_any_case(record.as.record, key);
    return field == nullptr ? no_index
                            : static_cast<std::uint32_t>(field - record.as.record.fields);
}

inline void* member_of(void* record, const jsonplug_field& field) noexcept {
    return static_cast<char*>(record) + field.offset;
}

inline const void* member_of(const void* record, const jsonplug_field& field) noexcept {
    return static_cast<const char*>(record) + field.offset;
}

/// A new object on the heap. It throws what the constructor throws. The descriptor must be the
/// one for `Use::create`.
std::shared_ptr<void> make_object(const jsonplug_type& type);

/// The JSON names of a record's fields, an enum's enumerators or a variant's alternatives.
std::vector<std::string_view> known_names(const jsonplug_type& type);

} // namespace jsonplug::detail
