#pragma once

#include <jsonplug/common/escapes.hpp>
#include <jsonplug/sdk/direct/choice_filters.hpp>
#include <jsonplug/sdk/direct/descriptors.hpp>

#include <string>

// Which operation a descriptor asks for.
namespace jsonplug::sdk::direct {

/// A record's key as JSON has it.
inline std::string json_key(std::string_view name) {
    return jsonplug::detail::json_string(name) + ':';
}

/// What a plan for the SDK's reader and writer must know of the format.
struct Dialect {
    /// Spells a key for Field::prefix.
    std::string (*encode_key)(std::string_view name) = json_key;
    /// The bit `1 << JSONPLUG_FORM_...` for each meaning that the format has its own form for.
    std::uint32_t forms = 0;
};

/// JSON, with keys escaped as core does it.
inline constexpr Dialect json_dialect{};

namespace planning {

/// A descriptor with the features that no outer node has seen to yet.
struct Layer {
    const jsonplug_type* type;
    std::uint32_t features;

    static Layer of(const jsonplug_type& type) noexcept { return {&type, type.features}; }
    Layer without(std::uint32_t feature) const noexcept { return {type, features & ~feature}; }
    bool has(std::uint32_t feature) const noexcept { return (features & feature) != 0; }
    /// Anything unknown, be it a kind, a feature or a flag, is handed back.
    Op only(std::uint32_t known, Op op) const noexcept {
        return (features & ~known) == 0 ? op : Op::handed_back;
    }
    auto operator<=>(const Layer&) const = default;
};

/// Whether a node with this operation is one of a record with keys.
constexpr bool has_keys(Op op) noexcept {
    return op == Op::record || op == Op::wide_record || op == Op::special_record;
}

/// Without a dialect it keeps to the operations of version 1.0, for a plugin with its own reader.
class Operations {
public:
    explicit Operations(const Dialect* dialect) noexcept : dialect_(dialect) {}

    /// `tag_count` is 1 for a record that also holds the tag of a choice.
    Op op_for(Layer layer, std::size_t tag_count = 0) const {
        const Op op = any_op_for(layer, tag_count);
        return dialect_ != nullptr || op < Op::handed_back ? op : Op::handed_back;
    }

    /// A quicker operation for writing, or else the same.
    Op write_op_for(Op op, const jsonplug_type& type) const noexcept {
        if (dialect_ == nullptr) {
            return op;
        }
        if (op == Op::integer && has_feature(type, JSONPLUG_FEATURE_SIGNED) && type.size >= 4) {
            return type.size == 4 ? Op::int32 : Op::int64;
        }
        if ((type.hints & JSONPLUG_HINT_OPEN_LAYOUT) == 0) {
            return op;
        }
        if (op == Op::list && type.as.list.element->size != 0) {
            return Op::open_list;
        }
        return op == Op::text ? Op::open_text : op;
    }

    /// The layer inside a node with this operation.
    static Layer inside(Op op, Layer layer) noexcept {
        switch (op) {
        case Op::quoted:
            return layer.without(JSONPLUG_FEATURE_QUOTED);
        case Op::checked:
            return layer.without(JSONPLUG_FEATURE_CHECKED);
        case Op::nullable:
            return Layer::of(*layer.type->as.nullable.target);
        case Op::fixed_list:
        case Op::list:
        case Op::bounded_list:
            return Layer::of(*layer.type->as.list.element);
        case Op::map:
        case Op::bounded_map:
            return Layer::of(*layer.type->as.map.value);
        case Op::proxy:
            return Layer::of(*layer.type->as.proxy.stand_in);
        default:
            return layer.without(JSONPLUG_FEATURE_BOUNDED);
        }
    }

private:
    static constexpr std::uint32_t bounded = JSONPLUG_FEATURE_BOUNDED;

    /// Bits that do not change the operation, and so are hidden from an older reader.
    std::uint32_t if_current(std::uint32_t bits) const noexcept {
        return dialect_ != nullptr ? bits : 0;
    }

    /// The operation before those that a 1.0 reader lacks are handed back.
    Op any_op_for(Layer layer, std::size_t tag_count) const {
        if (layer.has(JSONPLUG_FEATURE_CONSTANT)) {
            return layer.only(JSONPLUG_FEATURE_CONSTANT | JSONPLUG_FEATURE_SIGNED, Op::constant);
        }
        switch (layer.type->kind) {
        case JSONPLUG_KIND_BOOL:
            return layer.only(0, Op::boolean);
        case JSONPLUG_KIND_INTEGER:
            return number_op(layer.without(JSONPLUG_FEATURE_SIGNED), Op::integer);
        case JSONPLUG_KIND_REAL:
            return number_op(layer, layer.type->size == sizeof(float) ? Op::real32 : Op::real64);
        case JSONPLUG_KIND_TEXT:
            return text_op(layer);
        case JSONPLUG_KIND_NULLABLE:
            return layer.only(JSONPLUG_FEATURE_NULL_ONLY,
                              layer.has(JSONPLUG_FEATURE_NULL_ONLY) ? Op::null : Op::nullable);
        case JSONPLUG_KIND_LIST:
            return list_op(layer.without(JSONPLUG_FEATURE_FRESH_ELEMENTS));
        case JSONPLUG_KIND_MAP:
            return layer.only(bounded, layer.has(bounded) ? Op::bounded_map : Op::map);
        case JSONPLUG_KIND_RECORD: {
            const Op op = record_op(layer.without(JSONPLUG_FEATURE_CHECKED), tag_count);
            return op != Op::handed_back && layer.has(JSONPLUG_FEATURE_CHECKED) ? Op::checked : op;
        }
        case JSONPLUG_KIND_CHOICE:
            return choice_op(layer.without(if_current(JSONPLUG_FEATURE_INTEGER_TAGS)));
        case JSONPLUG_KIND_PROXY:
            return layer.only(0, Op::proxy);
        case JSONPLUG_KIND_DOCUMENT:
            return layer.only(0, Op::document);
        default:
            return Op::handed_back;
        }
    }

    static Op number_op(Layer layer, Op plain) noexcept {
        const Op bare = layer.has(bounded) ? Op::bounded_number : plain;
        return layer.only(JSONPLUG_FEATURE_QUOTED | bounded,
                          layer.has(JSONPLUG_FEATURE_QUOTED) ? Op::quoted : bare);
    }

    Op text_op(Layer layer) const noexcept {
        if (layer.has(JSONPLUG_FEATURE_RAW)) {
            return layer.only(JSONPLUG_FEATURE_RAW, Op::raw);
        }
        if (dialect_ != nullptr && (layer.type->hints & JSONPLUG_HINT_HAS_FORM) != 0 &&
            (dialect_->forms >> jsonplug_extras(layer.type)->form->meaning & 1U) != 0) {
            return layer.only(0, Op::formed);
        }
        return layer.only(bounded, layer.has(bounded) ? Op::bounded_text : Op::text);
    }

    static Op list_op(Layer layer) noexcept {
        if (layer.has(JSONPLUG_FEATURE_FIXED)) {
            return layer.only(JSONPLUG_FEATURE_FIXED, Op::fixed_list);
        }
        return layer.only(bounded, layer.has(bounded) ? Op::bounded_list : Op::list);
    }

    Op record_op(Layer layer, std::size_t tag_count) const noexcept {
        constexpr std::uint32_t special =
            JSONPLUG_FEATURE_SIBLING_TAGS | JSONPLUG_FEATURE_KEEPS_UNKNOWN;
        const std::uint32_t known_features =
            special | JSONPLUG_FEATURE_POSITIONAL | JSONPLUG_FEATURE_REFUSES_UNKNOWN |
            if_current(JSONPLUG_FEATURE_ANY_KEY_CASE | JSONPLUG_FEATURE_INTEGER_TAGS);
        const std::uint32_t known_flags = JSONPLUG_FIELD_OMIT_NULL | JSONPLUG_FIELD_WRITE_ONLY |
                                          JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED |
                                          if_current(JSONPLUG_FIELD_NULL_AS_ABSENT);
        const std::span fields = fields_of(*layer.type);
        const auto is_strange = [&](const jsonplug_field& field) {
            return (field.flags & ~known_flags) != 0;
        };
        const std::size_t count = fields.size() + tag_count;
        if (count > most_fields || std::any_of(fields.begin(), fields.end(), is_strange)) {
            return Op::handed_back;
        }
        const Op plain = count > most_narrow_fields ? Op::wide_record : Op::record;
        const Op with_keys = layer.has(special) ? Op::special_record : plain;
        return layer.only(known_features,
                          layer.has(JSONPLUG_FEATURE_POSITIONAL) ? Op::positional : with_keys);
    }

    static Op choice_op(Layer layer) {
        const jsonplug_choice_type& choice = layer.type->as.choice;
        if (layer.has(JSONPLUG_FEATURE_DYNAMIC)) {
            // An older core has no tape for a Value.
            return (layer.type->hints & JSONPLUG_HINT_HAS_TAPE) != 0
                       ? layer.only(JSONPLUG_FEATURE_DYNAMIC, Op::dynamic)
                       : Op::handed_back;
        }
        if (layer.has(JSONPLUG_FEATURE_TAG_AS_KEY)) {
            return layer.only(JSONPLUG_FEATURE_TAG_AS_KEY, Op::choice_by_key);
        }
        if (choice.tag_key.data != nullptr) {
            return layer.only(0, Op::choice);
        }
        if (choice.alternative_count > CandidatesByToken::most_alternatives) {
            return Op::handed_back;
        }
        if (layer.has(JSONPLUG_FEATURE_BY_SHAPE)) {
            return layer.only(JSONPLUG_FEATURE_BY_SHAPE, Op::choice_by_shape);
        }
        return is_decided_by_token(*layer.type) ? layer.only(0, Op::choice_by_token)
                                                : Op::handed_back;
    }

    const Dialect* dialect_;
};

} // namespace planning
} // namespace jsonplug::sdk::direct
