#pragma once

#include <jsonplug/common/lookup.hpp>
#include <jsonplug/common/shape_scalars.hpp>
#include <jsonplug/sdk/direct/plan.hpp>

#include <algorithm>
#include <iterator>
#include <span>

// The parts of a descriptor, in the forms that planning works with.
namespace jsonplug::sdk::direct::planning {

using jsonplug::detail::alternatives_in;
using jsonplug::detail::has_feature;
using jsonplug::detail::text_of;

inline std::span<const jsonplug_field> fields_of(const jsonplug_type& record) noexcept {
    return {record.as.record.fields, record.as.record.field_count};
}

/// A field's name, and then its aliases.
inline std::vector<std::string_view> names_of(const jsonplug_field& field) {
    std::vector<std::string_view> names{text_of(field.name)};
    std::transform(field.aliases, field.aliases + field.alias_count, std::back_inserter(names),
                   text_of);
    return names;
}

/// The one value of a type with JSONPLUG_FEATURE_CONSTANT.
inline Literal constant_of(const jsonplug_type& type) noexcept {
    const auto& [number, text] = *jsonplug_extras(&type)->constant;
    if (type.kind == JSONPLUG_KIND_TEXT) {
        return {.text = text_of(text)};
    }
    return {type.kind == JSONPLUG_KIND_BOOL ? Token::boolean : Token::number,
            has_feature(type, JSONPLUG_FEATURE_SIGNED) ? Integer::of(number.integer)
                                                       : Integer{number.natural}};
}

} // namespace jsonplug::sdk::direct::planning
