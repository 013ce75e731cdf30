// The schemas of structs and variants.
#include "schema/maker.hpp"

#include "dynamic/conversion.hpp"
#include "engine/final_attempt.hpp"
#include "schema/patterns.hpp"
#include "schema/scalars.hpp"
#include "types/registry.hpp"

#include <jsonplug/common/lookup.hpp>

#include <optional>

namespace jsonplug::detail {
namespace {

std::vector<std::string_view> keys_of(const jsonplug_field& field) {
    std::vector keys{view(field.name)};
    for (const jsonplug_chars alias : std::span(field.aliases, field.alias_count)) {
        keys.push_back(view(alias));
    }
    return keys;
}

std::string in_any_case(std::string_view key) {
    return pattern::whole(pattern::in_any_case(key));
}

/// Makes `member` hold under every key that the record reads as this field.
void add_property(Value& schema, const jsonplug_type& record, const jsonplug_field& field,
                  const Value& member) {
    for (const std::string_view key : keys_of(field)) {
        schema["properties"][key] = member;
        if (has(record, JSONPLUG_FEATURE_ANY_KEY_CASE)) {
            schema["patternProperties"][in_any_case(key)] = member;
        }
    }
}

Value negated(Value schema) {
    return Object{{"not", std::move(schema)}};
}

void add_requirement(Value& schema, const jsonplug_type& record, const jsonplug_field& field) {
    const bool any_case = has(record, JSONPLUG_FEATURE_ANY_KEY_CASE);
    if (field.alias_count == 0 && !any_case) {
        schema["required"].push_back(view(field.name));
        return;
    }
    Array options;
    for (const std::string_view key : keys_of(field)) {
        // "Some key matches" can only be said as "not all keys fail to match".
        options.push_back(
            any_case
                ? negated(Object{{"propertyNames", negated(Object{{"pattern", in_any_case(key)}})}})
                : Object{{"required", Array(1, key)}});
    }
    schema["allOf"].push_back(options.size() == 1 ? options[0] : any_of(options));
}

/// Where the map that takes the other keys does not take every text, a key is one of its or a
/// field's.
void add_key_rule(Value& schema, const jsonplug_type& other_keys) {
    Array options(1, key_schema(other_keys));
    if (options[0] == schema_of_kind("string")) {
        return;
    }
    for (const Member& property : schema["properties"].object()) {
        options.emplace_back(Object{{"const", property.key}});
    }
    for (const auto& property : schema.value("patternProperties", Value()).items()) {
        options.emplace_back(Object{{"pattern", property.key()}});
    }
    schema["propertyNames"] = any_of(std::move(options));
}

/// What a missing key gives, unless that cannot be made or written.
std::optional<Value> default_of(const jsonplug_type& record, const jsonplug_field& field) {
    const jsonplug_type* writing = descriptor_for(*field.type, Use::write);
    if (record.construct == nullptr || writing == nullptr) {
        return std::nullopt;
    }
    const std::shared_ptr<void> object = make_object(record);
    void* const member = member_of(object.get(), field);
    if (!field.restore(member)) {
        rethrow_unless_refusal();
        return std::nullopt;
    }
    Value value;
    const bool is_written = write_value({writing, member}, value).has_value();
    // An empty nullable has no value to suggest.
    return is_written && !value.is_null() ? std::optional(std::move(value)) : std::nullopt;
}

bool is_fallback(const jsonplug_type& choice, const jsonplug_alternative& alternative) {
    const TypeDetails& details = details_of(choice);
    return &alternative - details.alternatives.data() == details.fallback_alternative;
}

/// The tags that select this alternative.
Value tag_schema(const jsonplug_type& choice, const jsonplug_alternative& alternative) {
    const bool is_integer =
        has(choice, JSONPLUG_FEATURE_INTEGER_TAGS) && !has(choice, JSONPLUG_FEATURE_TAG_AS_KEY);
    const auto value_of = [&](std::string_view tag) {
        const std::string digits(tag);
        return !is_integer            ? Value(tag)
               : tag.starts_with('-') ? Value(std::stoll(digits))
                                      : Value(std::stoull(digits));
    };
    if (!is_fallback(choice, alternative)) {
        return Object{{"const", value_of(view(alternative.tag))}};
    }
    Array known;
    for (const std::string_view tag : known_names(choice)) {
        known.push_back(value_of(tag));
    }
    return Object{{"type", is_integer ? "integer" : "string"}, {"not", Object{{"enum", known}}}};
}

} // namespace

Value SchemaMaker::member(const jsonplug_type& record, const jsonplug_field& field) {
    // The options of a sibling tag say what stands under these two.
    Value schema =
        has_flag(field, JSONPLUG_FIELD_TAG | JSONPLUG_FIELD_TAGGED) ? Object() : of(*field.type);
    if (has_flag(field, JSONPLUG_FIELD_NULL_AS_ABSENT) && !must_be_present(field)) {
        schema = any_of({std::move(schema), schema_of_kind("null")});
    }
    if (has_flag(field, JSONPLUG_FIELD_WRITE_ONLY)) {
        schema["readOnly"] = true;
    }
    const auto& notes =
        details_of(record).field_notes[static_cast<std::size_t>(&field - fields_of(record).data())];
    if (auto value = notes.is_defaulted ? default_of(record, field) : std::nullopt) {
        schema.object().insert_at(0, {"default", std::move(*value)});
    }
    return described(std::move(schema), notes.description);
}

Value SchemaMaker::positional(const jsonplug_type& type) {
    Value schema = Object{{"type", "array"}, {"minItems", 0}, {"maxItems", fields_of(type).size()}};
    for (std::size_t count = 1; const jsonplug_field& field : fields_of(type)) {
        schema["prefixItems"].push_back(member(type, field));
        if (must_be_present(field)) {
            schema["minItems"] = count;
        }
        ++count;
    }
    return schema;
}

Value SchemaMaker::record(const jsonplug_type& type, const Object& tag) {
    Value schema = Object{{"type", "object"}, {"properties", Object()}, {"required", Array()}};
    for (const jsonplug_field& field : fields_of(type)) {
        add_property(schema, type, field, member(type, field));
        if (must_be_present(field)) {
            add_requirement(schema, type, field);
        }
        if (has_flag(field, JSONPLUG_FIELD_TAGGED)) {
            schema["allOf"].push_back(sibling_options(type, field));
        }
    }
    for (const Member& property : tag) {
        schema["properties"][property.key] = property.value;
        schema["required"].push_back(property.key);
    }
    if (const jsonplug_field* keeper = type.as.record.unknown_keys) {
        schema["additionalProperties"] = of(*keeper->type->as.map.value);
        add_key_rule(schema, *keeper->type->as.map.key);
    } else if (has(type, JSONPLUG_FEATURE_REFUSES_UNKNOWN)) {
        schema["additionalProperties"] = false;
    }
    return schema;
}

Value SchemaMaker::sibling_options(const jsonplug_type& record, const jsonplug_field& field) {
    const jsonplug_type& choice = *field.type;
    Array options;
    for (const jsonplug_alternative& alternative : details_of(choice).alternatives) {
        Value& option = options.emplace_back();
        add_property(option, record, fields_of(record)[field.partner],
                     tag_schema(choice, alternative));
        if (!is_fallback(choice, alternative)) {
            add_property(option, record, field, of(*alternative.type));
        }
    }
    return any_of(std::move(options));
}

Value SchemaMaker::choice(const jsonplug_type& type) {
    Array options;
    for (const jsonplug_alternative& alternative : details_of(type).alternatives) {
        const bool has_tag = alternative.tag.data != nullptr || is_fallback(type, alternative);
        if (has_tag && has(type, JSONPLUG_FEATURE_TAG_AS_KEY)) {
            options.push_back(under_key(type, alternative));
        } else if (has_tag && type.as.choice.tag_key.data != nullptr) {
            options.push_back(under_inner_tag(type, alternative));
        } else {
            options.push_back(of(*alternative.type));
        }
    }
    return any_of(std::move(options));
}

/// Spelt out rather than referred to, because the tag is one more known key.
Value SchemaMaker::under_inner_tag(const jsonplug_type& choice,
                                   const jsonplug_alternative& alternative) {
    const std::string key(view(choice.as.choice.tag_key));
    const Object tag{{key, tag_schema(choice, alternative)}};
    if (is_fallback(choice, alternative)) {
        return Object{{"type", "object"}, {"properties", tag}, {"required", Array(1, key)}};
    }
    const jsonplug_type* fields = alternative.type;
    while (fields->kind != JSONPLUG_KIND_RECORD) {
        fields = fields->kind == JSONPLUG_KIND_PROXY ? &stand_in_of(*fields)
                                                     : fields->as.nullable.target;
    }
    return described(record(*fields, tag), details_of(*fields).description);
}

Value SchemaMaker::under_key(const jsonplug_type& choice, const jsonplug_alternative& alternative) {
    if (is_fallback(choice, alternative)) {
        return Object{{"type", "object"},
                      {"propertyNames", tag_schema(choice, alternative)},
                      {"minProperties", 1},
                      {"maxProperties", 1}};
    }
    const std::string key(view(alternative.tag));
    return Object{{"type", "object"},
                  {"properties", Object{{key, of(*alternative.type)}}},
                  {"required", Array(1, key)},
                  {"additionalProperties", false}};
}

} // namespace jsonplug::detail
