// The schemas of structs and variants.
#include "schema/maker.hpp"

#include "backend/conversion.hpp"

#include "schema/patterns.hpp"
#include "schema/scalars.hpp"
#include "types/exceptions.hpp"
#include "types/registry.hpp"
#include "types/secrets.hpp"

#include <optional>

namespace jsonplug::detail {
namespace {

std::string in_any_case(std::string_view key) {
    return pattern::whole(pattern::in_any_case(key));
}

/// Makes `member` hold under every key that the record reads as this field.
void add_property(Value& schema, const Node& record, const Field& field, const Value& member) {
    for (const std::string_view key : names_of(field)) {
        schema["properties"][key] = member;
        if (record.ignores_case) {
            schema["patternProperties"][in_any_case(key)] = member;
        }
    }
}

Value negated(Value schema) {
    return Object{{"not", std::move(schema)}};
}

void add_requirement(Value& schema, const Node& record, const Field& field) {
    const bool any_case = record.ignores_case;
    if (field.aliases.size == 0 && !any_case) {
        schema["required"].push_back(field.name.text.view());
        return;
    }
    Array options;
    for (const std::string_view key : names_of(field)) {
        if (any_case) {
            // "Some key matches" can only be said as "not all keys fail to match".
            const Value another_key = negated(Object{{"pattern", in_any_case(key)}});
            options.push_back(negated(Object{{"propertyNames", another_key}}));
        } else {
            options.emplace_back(Object{{"required", Array(1, key)}});
        }
    }
    schema["allOf"].push_back(options.size() == 1 ? options[0] : any_of(options));
}

/// Where the map that takes the other keys does not take every text, a key is one of its or a
/// field's.
void add_key_rule(Value& schema, const Node& record, const Node& other_keys) {
    Array options(1, key_schema(other_keys));
    if (options[0] == schema_of_kind("string")) {
        return;
    }
    for (const Member& property : schema["properties"].object()) {
        options.emplace_back(Object{{"const", property.key}});
    }
    for (const Field& field : record.fields) {
        if (field.role == Field::Role::grouped) {
            options.emplace_back(Object{{"const", field.name.text.view()}});
        }
    }
    for (const auto& property : schema.value("patternProperties", Value()).items()) {
        options.emplace_back(Object{{"pattern", property.key()}});
    }
    schema["propertyNames"] = any_of(std::move(options));
}

/// What a missing key gives, unless that cannot be made or written.
std::optional<Value> default_of(const Node& record, const Field& field) {
    if (record.construct == nullptr || !field.node->is_writable || field.is_secret ||
        holds_secret(*field.node)) {
        return std::nullopt;
    }
    const std::shared_ptr<void> object = make_object(record);
    void* const member = field.in(object.get());
    if (Context context; !field.restore(member, context)) {
        if (!drop_refusal(context)) {
            rethrow_failure(context);
        }
        return std::nullopt;
    }
    Value value;
    // An initial value need not pass the checks that a document has to.
    const bool is_written = write_value(*field.node, member, value, true).has_value();
    // An empty nullable has no value to suggest.
    return is_written && !value.is_null() ? std::optional(std::move(value)) : std::nullopt;
}

const Node& record_in(const Node& type) {
    const Node* node = &type;
    while (node->kind != Kind::record) {
        node = node->kind == Kind::proxy ? &stand_in_of(*node) : node->inner;
    }
    return *node;
}

Value tag_schema(const Node& choice, const Alternative& alternative) {
    const bool is_integer = choice.has_integer_tags && choice.tagging != Tagging::as_key;
    const auto value_of = [&](std::string_view tag) {
        const std::string digits(tag);
        return !is_integer            ? Value(tag)
               : tag.starts_with('-') ? Value(std::stoll(digits))
                                      : Value(std::stoull(digits));
    };
    if (&alternative != choice.fallback) {
        return Object{{"const", value_of(alternative.tag.view())}};
    }
    Array known;
    for (const std::string_view tag : known_names(choice)) {
        known.push_back(value_of(tag));
    }
    return Object{{"type", is_integer ? "integer" : "string"}, {"not", Object{{"enum", known}}}};
}

} // namespace

Value SchemaMaker::member(const Node& record, const Field& field) {
    // The options of a sibling tag say what stands under these two.
    Value schema = field.is_sibling() ? Object() : of(*field.node);
    if (field.takes_null_as_absent && !field.is_required()) {
        schema = any_of({std::move(schema), schema_of_kind("null")});
    }
    if (field.role == Field::Role::write_only) {
        schema["readOnly"] = true;
    }
    if (auto value = field.is_defaulted ? default_of(record, field) : std::nullopt) {
        schema.object().insert_at(0, {"default", std::move(*value)});
    }
    return described(std::move(schema), field.description);
}

Value SchemaMaker::positional(const Node& type) {
    Value schema = Object{
        {"type", "array"}, {"minItems", type.bounds.min.natural}, {"maxItems", type.fields.size}};
    for (const Field& field : type.fields) {
        schema["prefixItems"].push_back(member(type, field));
    }
    return schema;
}

Value SchemaMaker::record(const Node& type, const Object& tag) {
    Value schema = Object{{"type", "object"}, {"properties", Object()}, {"required", Array()}};
    for (const Field& field : type.fields) {
        if (field.role == Field::Role::group) {
            schema["allOf"].push_back(group(field));
        }
        if (field.is_of_group() || field.role == Field::Role::inner_tag) {
            continue;
        }
        add_property(schema, type, field, member(type, field));
        if (field.is_required()) {
            add_requirement(schema, type, field);
        }
        if (field.role == Field::Role::sibling_content) {
            schema["allOf"].push_back(sibling_options(type, field));
        }
    }
    for (const Member& property : tag) {
        schema["properties"][property.key] = property.value;
        if (type.fields[0].is_required()) {
            schema["required"].push_back(property.key);
        }
    }
    // Only this keyword sees the keys of a group, which stand in schemas of their own.
    const char* const others = type.has_groups ? "unevaluatedProperties" : "additionalProperties";
    if (const Node* keeper = type.inner) {
        schema[others] = of(*keeper->inner);
        add_key_rule(schema, type, *keeper->key);
    } else if (type.refuses_unknown && !type.is_flattened) {
        schema[others] = false;
    }
    return schema;
}

Value SchemaMaker::group(const Field& field) {
    const Node& holder = holder_of(field.node->is_readable ? *field.node : *field.written);
    if (holder.kind == Kind::choice) {
        return choice(holder);
    }
    Value without;
    for (const Field* key = &field + 1; key->role == Field::Role::grouped; ++key) {
        add_property(without, record_in(holder), *key, false);
    }
    return any_of({record(record_in(holder)), without.is_null() ? Object() : without});
}

Value SchemaMaker::sibling_options(const Node& record, const Field& field) {
    const Node& choice = *field.node;
    Array options;
    for (const Alternative& alternative : choice.alternatives) {
        Value& option = options.emplace_back();
        add_property(option, record, record.fields[field.partner], tag_schema(choice, alternative));
        if (choice.if_untagged != nullptr && &alternative != choice.if_untagged) {
            add_requirement(option, record, record.fields[field.partner]);
        }
        if (&alternative != choice.fallback) {
            add_property(option, record, field, of(*alternative.node));
        }
    }
    return any_of(std::move(options));
}

Value SchemaMaker::choice(const Node& type) {
    Array options;
    for (const Alternative& alternative : type.alternatives) {
        const bool has_tag = alternative.tag.exists() || &alternative == type.fallback;
        if (has_tag && type.tagging == Tagging::as_key) {
            options.push_back(under_key(type, alternative));
        } else if (has_tag && type.tagging == Tagging::inner) {
            options.push_back(under_inner_tag(type, alternative));
        } else {
            options.push_back(of(*alternative.node));
        }
    }
    return any_of(std::move(options));
}

/// Spelt out rather than referred to, because the tag is one more known key.
Value SchemaMaker::under_inner_tag(const Node& choice, const Alternative& alternative) {
    const std::string key(choice.tag_key.text.view());
    const Object tag{{key, tag_schema(choice, alternative)}};
    if (&alternative == choice.fallback) {
        return Object{{"type", "object"}, {"properties", tag}, {"required", Array(1, key)}};
    }
    const Node& fields = record_in(*alternative.tagged);
    return described(record(fields, tag), plan_of(fields).description);
}

Value SchemaMaker::under_key(const Node& choice, const Alternative& alternative) {
    if (&alternative == choice.fallback) {
        return Object{{"type", "object"},
                      {"propertyNames", tag_schema(choice, alternative)},
                      {"minProperties", 1},
                      {"maxProperties", 1}};
    }
    const std::string key(alternative.tag.view());
    return Object{{"type", "object"},
                  {"properties", Object{{key, of(*alternative.node)}}},
                  {"required", Array(1, key)},
                  {"additionalProperties", false}};
}

} // namespace jsonplug::detail
